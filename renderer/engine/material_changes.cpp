#include "glimmer/engine/material_changes.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include "glimmer/engine/placed_lights.h"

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

}  // namespace glimmer
