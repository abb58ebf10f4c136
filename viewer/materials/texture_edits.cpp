#include "viewer/materials/texture_edits.h"

#include "glimmer/scene/subtrees.h"
#include "glimmer/scene/texturing/lookup.h"

namespace glimmer::viewer {
namespace {

// In Procedure's order.
constexpr auto kProcedureStyles = std::to_array<ProcedureStyle>({
    {"None", "", 1.0f, 1.0f, 0.0f},
    {"Noise", "Detail", 0.02f, 5.0f, 0.05f},
    {"Wood", "Figure", 0.004f, 24.0f, 0.01f},
    {"Marble", "Veins", 0.12f, 2.5f, 0.0005f},
    {"Stone", "Dark grains", 0.004f, 20.0f, 0.02f},
    {"Concrete", "Pores", 0.2f, 1.0f, 0.004f},
    {"Radial brushing", "Breaks", 0.0002f, 50.0f, 0.03f},
    {"Moulded grain", "Sharpness", 0.0006f, 16.0f, 0.06f},
    {"Leather", "Creases", 0.002f, 12.0f, 0.06f},
    {"Flakes", "Tilt", 0.0004f, 20.0f, 0.01f},
    {"Brushing", "Breaks", 0.0002f, 50.0f, 0.03f},
    {"Weave", "Gaps", 0.0012f, 10.0f, 0.3f},
    {"Carbon fibre", "Filaments", 0.003f, 10.0f, 0.05f},
    {"Tiles", "Joints", 0.15f, 3.5f, 0.01f},
    {"Bricks", "Joints", 0.075f, 5.0f, 0.05f},
    {"Scratches", "Number", 0.03f, 2.0f, 0.0005f},
});

/// The turn that takes y to whichever of a transform's axes points most nearly up.
Vec3 upright_rotation(const Mat3& to_world) {
  const auto rise = [&](int axis) { return normalize_or(to_world[axis], Vec3(0.0f)).y; };
  const Vec3 up(rise(0), rise(1), rise(2));
  const uint32_t axis = largest_axis(magnitudes(up));
  if (axis == 1) return {up.y < 0.0f ? 180.0f : 0.0f, 0.0f, 0.0f};
  return axis == 0 ? Vec3(0.0f, 0.0f, std::copysign(90.0f, -up.x))
                   : Vec3(std::copysign(90.0f, up.z), 0.0f, 0.0f);
}

void make_procedure_show(MaterialParameters& material, const MaterialField& field, TextureBinding& binding) {
  if (field.slot == TextureSlot::Bump) {
    material.bump_height = procedure_style(binding.procedure).depth * binding.placement.size.y;
    return;
  }
  if (field.slot == TextureSlot::Opacity && material.alpha_mode == AlphaMode::Opaque)
    material.alpha_mode = AlphaMode::Mask;
  if (field.slot == TextureSlot::Emission && material.emission_strength == 0.0f)
    material.emission_strength = 1.0f;
  if (field.slot == TextureSlot::BaseColor || field.slot == TextureSlot::Roughness)
    binding.settings.low = Vec3(0.4f);
  if (field.slot == TextureSlot::Anisotropy) binding.settings.low = Vec3(0.8f);
  const auto* number = std::get_if<float MaterialParameters::*>(&field.member);
  if (number && material.*(*number) == 0.0f)
    material.*(*number) = field.slot == TextureSlot::Anisotropy ? 0.7f : 1.0f;
}

}  // namespace

const ProcedureStyle& procedure_style(Procedure procedure) {
  return kProcedureStyles.at(static_cast<size_t>(procedure));
}

bool suits_slot(Procedure procedure, TextureSlot slot) {
  if (slot == TextureSlot::Normal || slot == TextureSlot::ClearcoatNormal)
    return procedure == Procedure::Flakes;
  return slot != TextureSlot::Anisotropy || procedure == Procedure::Brushing ||
         procedure == Procedure::RadialBrushing || procedure == Procedure::Weave ||
         procedure == Procedure::CarbonFibre || procedure == Procedure::Scratches;
}

TexturePlacement placement_around(const Scene& scene, uint32_t node) {
  if (node == kNone || scene.nodes[node].geometry == kNone) return {};
  const Bounds box = scene.geometries[scene.nodes[node].geometry]->bounds();
  const Mat3 to_world = node_to_world(scene, node).linear;
  const Vec3 scale(length(to_world[0]), length(to_world[1]), length(to_world[2]));
  if (!is_finite(scale * box.size())) return {};
  TexturePlacement placement{.offset = scale * box.center(), .rotation = upright_rotation(to_world)};
  const Vec3 size = magnitudes(placement_axes(placement).to_local(scale * box.size()));
  placement.size = max(size, Vec3(max(1e-3f * max_component(size), TexturePlacement::kLeastSize)));
  return placement;
}

void set_procedure(MaterialParameters& material, const MaterialField& field, Procedure procedure,
                   const TexturePlacement& object) {
  // On a model whose units have not been set, the real size could be too fine or too coarse to see.
  constexpr float kMostRepeats = 40.0f;
  const ProcedureStyle& style = procedure_style(procedure);
  const float coarsest = max_component(object.size) / style.telling_repeats;
  const float size = clamp(style.size, coarsest / kMostRepeats, coarsest);
  TextureBinding& binding = material.texture(field.slot.value());
  binding = {
      .mapping = fills_space(procedure) ? Mapping::Uv : Mapping::Box,
      .procedure = procedure,
      .placement = {
          {procedure == Procedure::Bricks ? 3.0f * size : size, size, size}, object.offset, object.rotation}};
  make_procedure_show(material, field, binding);
}

void set_mapping(TextureBinding& binding, Mapping mapping, const TexturePlacement& object, float aspect) {
  const bool keeps_size = binding.procedure != Procedure::None && binding.mapping != Mapping::Uv;
  const Vec3 before = binding.placement.size;
  binding.mapping = mapping;
  if (mapping == Mapping::Uv) {
    binding.placement = {.size = binding.procedure == Procedure::None ? Vec3(1.0f)
                                                                      : before / max_component(object.size)};
    return;
  }
  binding.placement = object;
  // A planar image faces along the object's thinnest side.
  if (mapping == Mapping::Planar && object.size.y < min(object.size.x, object.size.z))
    binding.placement.rotation.x -= 90.0f;
  const float diameter = max(object.size.x, object.size.z);
  const float width = mapping == Mapping::Cylindrical ? kPi * diameter : max_component(object.size);
  binding.placement.size =
      keeps_size ? Vec3(before.x, before.y, diameter) : Vec3(width, width / aspect, diameter);
  if (binding.procedure != Procedure::None && !keeps_size)
    binding.placement.size = {before.x * max_component(object.size), before.y * max_component(object.size),
                              diameter};
}

}  // namespace glimmer::viewer
