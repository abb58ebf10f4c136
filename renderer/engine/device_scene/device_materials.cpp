#include "glimmer/engine/device_scene/device_materials.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include "glimmer/engine/device_scene/placed_lights.h"
#include "glimmer/shading/media/optics.h"

namespace glimmer {
namespace {

std::pair<Filtering, bool> tracing_of(const MaterialParameters& material) {
  return {filtering_of(material), material.medium_only};
}

std::tuple<float, bool, TextureBinding> emission_of(const MaterialParameters& material) {
  if (!(emittance(material) > 0.0f)) return {};
  return {emittance(material), material.emits_both_sides, material.texture(TextureSlot::Emission)};
}

bool any_emission_texture_changed(const Scene& scene, const SceneChanges& changes) {
  return !changes.textures.empty() && std::ranges::any_of(scene.materials, [&](const Material& material) {
    return std::ranges::binary_search(changes.textures,
                                      material.parameters.texture(TextureSlot::Emission).texture);
  });
}

SceneFeatures features_of(const Scene& scene) {
  SceneFeatures has;
  for (const Material& material : scene.materials) {
    const MaterialParameters& parameters = material.parameters;
    has.media |= parameters.has_medium() && parameters.is_solid();
    has.solids |= parameters.is_solid();
    has.clear_surfaces |= parameters.transmission > 0.0f;
    has.culling |= parameters.culls_back();
    has.textures |= !std::ranges::all_of(parameters.textures, &TextureBinding::empty);
    const bool has_placed_cutout =
        parameters.alpha_mode != AlphaMode::Opaque && parameters.is_placed(TextureSlot::Opacity);
    has.placed_textures |= parameters.edge_radius > 0.0f || parameters.has_placed_textures();
    has.placed_cutouts |= has_placed_cutout;
    has.general |=
        emittance(parameters) > 0.0f && (has_placed_cutout || parameters.is_placed(TextureSlot::Emission));
    has.densest_medium = max(has.densest_medium, max_component(extinction(parameters)));
  }
  return has;
}

}  // namespace

MaterialChanges compare_materials(const Scene& before, const Scene& after, const SceneChanges& changes) {
  const auto any_differs = [&](auto property) {
    return std::ranges::any_of(changes.materials, [&](uint32_t index) {
      return index < before.materials.size() &&
             property(before.materials[index].parameters) != property(after.materials[index].parameters);
    });
  };
  return {.emission = any_differs(emission_of) || any_emission_texture_changed(after, changes),
          .tracing = any_differs(tracing_of),
          .solidity = any_differs(std::mem_fn(&MaterialParameters::is_solid))};
}

Filtering filtering_of(const MaterialParameters& material) {
  if (material.alpha_mode != AlphaMode::Opaque) return Filtering::All;
  return material.culls_back() ? Filtering::Backs : Filtering::None;
}

void DeviceMaterials::update(const Scene& scene, const SceneChanges& changes, SceneUpdate& report) {
  const auto record = [&](uint32_t index) {
    check_material(scene, index);
    ++report.materials_uploaded;
    return prepare_for_lookups(scene.materials[index].parameters);
  };
  if (materials_.size() == scene.materials.size() && !changes.removals) {
    for (const uint32_t index : changes.materials) materials_.set(index, record(index));
  } else {
    std::vector<MaterialParameters> records(scene.materials.size());
    for (uint32_t index = 0; index < records.size(); ++index) records[index] = record(index);
    materials_ = Buffer(device_, records);
  }
  if (changes.materials.empty() && !changes.removals) return;
  features_ = features_of(scene);
}

}  // namespace glimmer
