#include "viewer/panels/material_form.h"

#include <utility>

#include "viewer/gui/fields.h"
#include "viewer/materials/material_edits.h"
#include "viewer/panels/ramp_field.h"

namespace glimmer::viewer {
namespace {

std::string number_format(const MaterialField& field) {
  if (field.unit == "degrees") return "%.1f°";
  const std::string digits = field.logarithmic ? "%.5g" : field.highest >= 100.0f ? "%.0f" : "%.3f";
  return field.unit.empty() ? digits : digits + " " + std::string(field.unit);
}

void edit_value(const Label& label, const MaterialField& field, float& value) {
  if (field.unit == "length") return length_field(label, value, field.lowest, field.highest);
  const std::string format = number_format(field);
  if (field.logarithmic) {
    log_field(label, value, field.lowest, field.highest, field.lowest > 0.0f ? field.lowest : 1.0f,
              format.c_str());
  } else {
    slider_field(label, value, field.lowest, field.highest, format.c_str());
  }
}

void edit_value(const Label& label, const MaterialField& field, Vec3& value) {
  if (field.highest <= 1.0f) return color_field(label, value);
  if (field.name.ends_with("_color")) return bright_color_field(label, value, field.highest);
  constexpr float kUnitsPerPixel = 0.01f;
  Vec3 edited = value;
  point_field(label, edited, kUnitsPerPixel);
  if (edited != value) value = min(max(edited, Vec3(field.lowest)), Vec3(field.highest));
}

void edit_value(const Label& label, const MaterialField&, bool& value) { checkbox_field(label, value); }

void edit_value(const Label& label, const MaterialField&, AlphaMode& value) {
  choice_field(label, value, {"Opaque", "Mask", "Blend"});
}

bool is_in_use(std::string_view group, const MaterialParameters& p) {
  if (group == "Transmission") return p.transmission > 0.0f || p.diffuse_transmission > 0.0f;
  if (group == "Medium") return p.has_medium() || p.medium_only;
  if (group == "Clearcoat") return p.clearcoat > 0.0f;
  if (group == "Sheen") return p.sheen_color != Vec3(0.0f);
  if (group == "Iridescence") return p.iridescence > 0.0f;
  if (group == "Emission") return p.emission() != Vec3(0.0f);
  if (group == "Cut-out") return p.alpha_mode != AlphaMode::Opaque;
  return true;
}

/// Returns whether the group is open. A group that the material uses starts open, and is marked with a dot.
bool group_header(std::string_view group, const MaterialParameters& parameters) {
  const bool in_use = is_in_use(group, parameters);
  if (in_use) ImGui::SetNextItemOpen(true, ImGuiCond_Once);
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_ChildBg));
  report_section({});
  const bool open = ImGui::CollapsingHeader(std::string(group).c_str());
  report_item(group);
  report_section(group);
  ImGui::PopStyleColor();
  if (in_use) {
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddCircleFilled({end.x - em(1.0f), end.y - 0.5f * ImGui::GetFrameHeight()},
                                                em(0.2f), ImGui::GetColorU32(ImGuiCol_CheckMark));
  }
  return open;
}

/// Gives the last item a context menu that resets it.
void offer_reset(const Editor& editor, const MaterialField& field, MaterialParameters& parameters) {
  if (!ImGui::BeginPopupContextItem("reset")) return;
  const auto original =
      original_material(editor.scene(), editor.document.provenance, editor.selected_material());
  if (menu_item("Reset to the file's value", nullptr, false, original.has_value()) && original) {
    std::visit([&](auto member) { parameters.*member = original->parameters.*member; }, field.member);
    if (field.slot) parameters.texture(*field.slot) = original->parameters.texture(*field.slot);
  }
  ImGui::EndPopup();
}

void edit_field(Editor& editor, const MaterialField& field) {
  SharedVector<Material>& materials = editor.scene().materials;
  const uint32_t material = editor.selected_material();
  MaterialParameters parameters = materials[material].parameters;
  const float slot_width = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x;
  const Label label{field.label, field.help, slot_width};
  ImGui::BeginGroup();
  std::visit([&](auto member) { edit_value(label, field, parameters.*member); }, field.member);
  ImGui::EndGroup();
  offer_reset(editor, field, parameters);
  if (parameters != materials[material].parameters) materials.edit(material).parameters = parameters;
}

void edit_ramp(Editor& editor) {
  const uint32_t material = editor.selected_material();
  const float highest = material_users(editor.scene(), material).highest_value;
  if (highest == 0.0f) return;
  SharedVector<Material>& materials = editor.scene().materials;
  ColorRamp ramp = materials[material].parameters.medium_ramp;
  ramp_field(ramp, highest);
  if (ramp != materials[material].parameters.medium_ramp)
    materials.edit(material).parameters.medium_ramp = ramp;
}

}  // namespace

void material_form(Editor& editor, TextureSlots& slots) {
  const MaterialParameters parameters = editor.scene().materials[editor.selected_material()].parameters;
  const bool has_voxels = std::ranges::any_of(
      editor.scene().geometries,
      [](const std::shared_ptr<const Geometry>& geometry) { return geometry->as<VoxelTree>(); });
  std::string_view group;
  bool open = false;
  for (const MaterialField& field : material_fields()) {
    if (parameters.medium_only && field.group != "Medium") continue;
    if (std::exchange(group, field.group) != field.group) open = group_header(group, parameters);
    if (!open || (field.matters && !field.matters(parameters))) continue;
    if (field.name == "color_by_height" && !has_voxels) continue;
    ImGui::PushID(&field);
    slots.draw(editor, field);
    edit_field(editor, field);
    if (field.name == "medium_emission_strength") edit_ramp(editor);
    ImGui::PopID();
  }
}

}  // namespace glimmer::viewer
