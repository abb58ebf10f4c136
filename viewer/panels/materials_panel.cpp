#include "viewer/panels/materials_panel.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "viewer/gui/widgets.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

constexpr float kListRows = 5.0f;

bool contains_ignoring_case(std::string_view name, std::string_view part) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  return part.empty() || std::search(name.begin(), name.end(), part.begin(), part.end(), same) != name.end();
}

std::vector<uint32_t> matching(const SharedVector<Material>& materials, std::string_view filter) {
  std::vector<uint32_t> indices;
  for (uint32_t index = 0; index < materials.size(); ++index) {
    if (contains_ignoring_case(materials[index].name, filter)) indices.push_back(index);
  }
  return indices;
}

std::string shown_name(const std::string& name, const char* kind, uint32_t index) {
  return name.empty() ? kind + (" " + std::to_string(index)) : one_line(name);
}

void draw_swatch(const MaterialParameters& parameters) {
  const bool emits = parameters.emission_strength > 0.0f;
  const Vec3 color = linear_to_srgb(emits ? parameters.emission_color : parameters.base_color);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + em(0.5f), corner.y + em(0.5f)}, em(0.35f),
                                              ImColor(color.r, color.g, color.b));
  ImGui::Dummy({em(0.8f), em(1.0f)});
}

void edit_value(const Label& label, const MaterialField& field, float& value) {
  if (field.logarithmic) {
    magnitude_field(label, value, field.lowest, field.highest, 1.0f);
  } else {
    slider_field(label, value, field.lowest, field.highest);
  }
}

void edit_value(const Label& label, const MaterialField& field, Vec3& value) {
  if (field.highest <= 1.0f) return color_field(label, value);
  constexpr float kUnitsPerPixel = 0.01f;
  Vec3 edited = value;
  point_field(label, edited, kUnitsPerPixel);
  if (edited != value) value = min(max(edited, Vec3(field.lowest)), Vec3(field.highest));
}

void edit_value(const Label& label, const MaterialField&, bool& value) { switch_field(label, value); }

void edit_value(const Label& label, const MaterialField&, AlphaMode& value) {
  choice_field(label, value, {"Opaque", "Mask", "Blend"});
}

void show_texture(const Scene& scene, uint32_t texture) {
  if (texture >= scene.textures.size()) return;
  const std::string name = shown_name(scene.textures[texture].name, "Texture", texture);
  ImGui::SetCursorPosX(em(kLabelEms));
  text("× " + name.substr(name.find_last_of("/\\") + 1), kQuietColor);
  tooltip("The value is multiplied by the texture " + name);
}

MaterialParameters edit_fields(const Scene& scene, MaterialParameters parameters) {
  std::string_view group;
  for (const MaterialField& field : material_fields()) {
    if (field.matters && !field.matters(parameters)) continue;
    if (std::exchange(group, field.group) != field.group) heading(group);
    ImGui::PushID(&field);
    const Label label{field.label, field.help};
    std::visit([&](auto member) { edit_value(label, field, parameters.*member); }, field.member);
    if (field.slot) show_texture(scene, parameters.texture(*field.slot).texture);
    ImGui::PopID();
  }
  return parameters;
}

}  // namespace

void MaterialsPanel::draw(Editor& editor) {
  Scene& scene = editor.scene();
  if (scene.materials.empty()) return paragraph("This scene has no materials.", kQuietColor);
  selected_ = editor.selected_material();
  if (revision_seen_ != editor.selection.revision()) {
    filter_.front() = '\0';
    scroll_to_selected_ = true;
  }

  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##filter", "Filter, or click a surface in the picture", filter_.data(),
                           filter_.size());
  draw_list(scene.materials);
  if (selected_ != editor.selected_material()) editor.selection.select_material(selected_);
  revision_seen_ = editor.selection.revision();

  // With an id for each material, what was being typed for one cannot land in the next.
  ImGui::PushID(static_cast<int>(selected_));
  const MaterialParameters edited = edit_fields(scene, scene.materials[selected_].parameters);
  ImGui::PopID();
  if (edited != scene.materials[selected_].parameters) scene.materials.edit(selected_).parameters = edited;
}

void MaterialsPanel::draw_list(const SharedVector<Material>& materials) {
  const std::vector<uint32_t> listed = matching(materials, filter_.data());
  const float row_height = ImGui::GetTextLineHeightWithSpacing();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.25f), em(0.25f)});
  ImGui::BeginChild("list", {0.0f, kListRows * row_height + em(0.25f)}, true);
  ImGui::PopStyleVar();
  if (std::exchange(scroll_to_selected_, false)) {
    ImGui::SetScrollY(max((selected_ - 0.5f * (kListRows - 1.0f)) * row_height, 0.0f));
  }

  // Only the rows in view cost anything.
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(listed.size()), row_height);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      draw_entry(listed[row], materials[listed[row]]);
    }
  }
  if (listed.empty()) text("No name matches.", kQuietColor);
  ImGui::EndChild();
}

void MaterialsPanel::draw_entry(uint32_t index, const Material& material) {
  ImGui::PushID(static_cast<int>(index));
  if (ImGui::Selectable("##entry", index == selected_)) selected_ = index;
  ImGui::SameLine(0.0f, 0.0f);
  draw_swatch(material.parameters);
  ImGui::SameLine();
  text(shown_name(material.name, "Material", index));
  ImGui::PopID();
}

}  // namespace glimmer::viewer
