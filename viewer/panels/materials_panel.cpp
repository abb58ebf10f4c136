#include "viewer/panels/materials_panel.h"

#include <algorithm>

#include "viewer/editor/previews.h"
#include "viewer/gui/fields.h"
#include "viewer/materials/preview_scenes.h"
#include "viewer/objects/names.h"
#include "viewer/panels/material_form.h"
#include "viewer/panels/variant_fields.h"
#include "viewer/system/console.h"
#include "viewer/tools/material_tools.h"

namespace glimmer::viewer {
namespace {

std::vector<uint32_t> matching(const SharedVector<Material>& materials, std::string_view filter) {
  std::vector<uint32_t> indices;
  for (uint32_t index = 0; index < materials.size(); ++index) {
    if (contains_ignoring_case(materials[index].name, filter)) indices.push_back(index);
  }
  return indices;
}

constexpr float kRowEms = 2.0f;

void draw_material_row(Editor& editor, uint32_t material, float object_size) {
  const Scene& scene = editor.scene();
  const float side = em(kRowEms);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Scene preview =
      material_preview(copy_material(scene, material), object_size, static_cast<uint32_t>(2.0f * side));
  if (ImTextureID picture = editor.previews.picture("material " + std::to_string(material), preview)) {
    ImGui::GetWindowDrawList()->AddImageRounded(picture, corner, {corner.x + side, corner.y + side}, {0, 0},
                                                {1, 1}, IM_COL32_WHITE, em(0.25f));
  }
  // The name goes first, since an item that was set lower on the picture's line would make the row taller.
  ImGui::SetCursorScreenPos(
      {corner.x + side + em(0.5f), corner.y + 0.5f * (side - ImGui::GetTextLineHeight())});
  const std::string& name = scene.materials[material].name;
  text(name.empty() ? "Material " + std::to_string(material) : one_line(name));
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({side, side});
  report_item("Preview");
}

void edit_name(SharedVector<Material>& materials, uint32_t material) {
  std::string name = materials[material].name;
  name_field({"Name", ""}, name);
  if (name != materials[material].name) materials.edit(material).name = name;
}

void draw_commands(Editor& editor) {
  constexpr int kInRow = 3;
  if (row_button(
          "New variant", 0, kInRow,
          "Keeps the present look, and starts another in which this material, and those of the selected "
          "objects, can be changed."))
    make_variant(editor);
  int place = 0;
  for (const MaterialCommand& command : material_commands()) {
    const uint32_t material = editor.selected_material();
    if (row_button(command.button, ++place % kInRow, kInRow, command.help,
                   command.enabled(editor, material))) {
      command.run(editor, material);
    }
  }
}

}  // namespace

void MaterialsPanel::draw(Editor& editor) {
  if (editor.scene().materials.empty()) return paragraph("This scene has no materials.", kMutedColor);
  variant_fields(editor);
  draw_list(editor);

  // With an id for each material, text that is being typed for one cannot end up in the next.
  ImGui::PushID(static_cast<int>(editor.selected_material()));
  edit_name(editor.scene().materials, editor.selected_material());
  draw_commands(editor);
  ImGui::Spacing();
  material_form(editor, slots_);
  ImGui::PopID();
}

void MaterialsPanel::draw_list(Editor& editor) {
  const bool chosen_elsewhere = revision_seen_ != editor.selection.revision();
  if (chosen_elsewhere) filter_.front() = '\0';
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##filter", "Filter, or click a surface in the picture", filter_.data(),
                           filter_.size());
  report_item("Filter");

  const SharedVector<Material>& materials = editor.scene().materials;
  const std::vector<uint32_t> listed = matching(materials, filter_.data());
  // The list takes what the fields leave of the window, and no more than its materials need.
  const auto room = static_cast<uint32_t>(
      max(ImGui::GetWindowHeight() - em(22.0f), 0.25f * ImGui::GetWindowHeight()) / em(kRowEms + 0.25f));
  const ListRows rows{.count = static_cast<uint32_t>(listed.size()),
                      .in_view = std::clamp(room, 1u, materials.size()),
                      .selected = static_cast<uint32_t>(
                          std::ranges::find(listed, editor.selected_material()) - listed.begin()),
                      .reveal = chosen_elsewhere,
                      .if_empty = "No name matches.",
                      .row_height = em(kRowEms)};
  const uint32_t clicked = list_box(rows, [&](uint32_t row) {
    const MaterialParameters& parameters = materials[listed[row]].parameters;
    const bool has_depth = parameters.has_medium() || parameters.absorbs();
    draw_material_row(editor, listed[row],
                      has_depth ? material_users(editor.scene(), listed[row]).size : 1.0f);
  });
  if (clicked != kNone) editor.selection.select_material(listed[clicked]);
  revision_seen_ = editor.selection.revision();
}

}  // namespace glimmer::viewer
