#include "viewer/panels/texture_fields.h"

#include "glimmer/scene/texturing/procedures.h"
#include "viewer/gui/fields.h"
#include "viewer/materials/material_edits.h"
#include "viewer/materials/texture_edits.h"

namespace glimmer::viewer {
namespace {

bool is_normal_slot(const MaterialField& field) {
  return field.slot == TextureSlot::Normal || field.slot == TextureSlot::ClearcoatNormal;
}

void edit_level(const Label& label, const MaterialField& field, Vec3& level) {
  if (takes_color_texture(field)) return color_field(label, level);
  float grey = level.x;
  slider_field(label, grey, 0.0f, 1.0f);
  if (grey != level.x) level = Vec3(grey);
}

void edit_procedure(const MaterialField& field, TextureBinding& binding) {
  ProcedureSettings& settings = binding.settings;
  slider_field({procedure_style(binding.procedure).amount, ""}, settings.amount, 0.0f, 1.0f);
  if (is_normal_slot(field)) return;
  edit_level({"Low", "What the field is multiplied by in the pattern's grooves, joints and veins."}, field,
             settings.low);
  edit_level({"High", "The same for the rest of it."}, field, settings.high);
}

void edit_uv_transform(glm::mat3x2& transform) {
  constexpr float kMinRepeats = 1e-3f;
  const float before = max(length(transform[0]), kMinRepeats);
  float repeats = before;
  log_field({"Repeats", "How often the image fits across the surface's texture coordinates."}, repeats,
            kMinRepeats, 1e4f, 0.1f);
  const float angle = glm::degrees(std::atan2(transform[0].y, transform[0].x));
  float turned = angle;
  slider_field({"Rotation", ""}, turned, -180.0f, 180.0f, "%.1f°");
  if (repeats != before || turned != angle) {
    const Vec2 turn = repeats / before * unit_circle((turned - angle) / 360.0f);
    for (int axis = 0; axis < 2; ++axis)
      transform[axis] = transform[axis].x * turn + transform[axis].y * Vec2(-turn.y, turn.x);
  }
  log_field({"Offset across", "In widths of the image."}, transform[2].x, -1e4f, 1e4f, 0.2f, "%.3f");
  log_field({"Offset down", "In heights of the image."}, transform[2].y, -1e4f, 1e4f, 0.2f, "%.3f");
}

void edit_placement(TextureBinding& binding, const TexturePlacement& object) {
  constexpr float kLeast = TexturePlacement::kLeastSize;
  constexpr float kMost = 1e6f;
  TexturePlacement& placement = binding.placement;
  float width = placement.size.x;
  if (binding.reads_uvs()) {
    log_field({"Size", "As a share of the texture coordinates."}, width, kLeast, kMost, 1e-4f);
  } else {
    length_field({"Size", "The width of one repeat, in the real world."}, width, kLeast, kMost);
  }
  const bool is_solid = fills_space(binding.procedure);
  placement.size *= Vec3(Vec2(width / placement.size.x), is_solid ? width / placement.size.x : 1.0f);
  if (!is_solid && !binding.reads_uvs()) length_field({"Height", ""}, placement.size.y, kLeast, kMost);
  if (!is_solid && binding.mapping == Mapping::Cylindrical)
    length_field({"Diameter", "Of the cylinder on which the size holds."}, placement.size.z, kLeast, kMost);
  lengths_field({"Offset", "Of its middle, in millimetres along the object's own axes."}, placement.offset,
                0.002f * max_component(object.size));
  point_field({"Rotation", "In degrees: first z, then x, then y."}, placement.rotation, 0.5f);
}

}  // namespace

void texture_fields(const MaterialField& field, TextureBinding& binding, const TexturePlacement& object,
                    float aspect) {
  const TextureBinding before = binding;
  if (binding.procedure != Procedure::None) {
    edit_procedure(field, binding);
  } else if (!takes_color_texture(field) && field.slot != TextureSlot::Anisotropy && !is_normal_slot(field)) {
    choice_field({"Channel", "Which part of the image is read."}, binding.channel,
                 {"Red", "Green", "Blue", "Alpha"});
  }
  if (!fills_space(binding.procedure)) {
    Mapping mapping = binding.mapping;
    choice_field(
        {"Mapping",
         "By the mesh's own coordinates, or projected onto it. Triplanar is a box whose sides blend."},
        mapping, {"UV", "Box", "Triplanar", "Planar", "Cylindrical"});
    if (mapping != binding.mapping) set_mapping(binding, mapping, object, aspect);
  }
  binding.is_placed() ? edit_placement(binding, object) : edit_uv_transform(binding.uv_transform);
  if (binding != before) binding = clamp_binding(binding);
}

}  // namespace glimmer::viewer
