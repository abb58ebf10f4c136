#include "viewer/panels/materials_panel.h"

#include <algorithm>

#include "viewer/gui/fields.h"
#include "viewer/materials/presets.h"
#include "viewer/objects/names.h"
#include "viewer/panels/material_form.h"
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

std::string shown_name(const std::string& name, const char* kind, uint32_t index) {
  return name.empty() ? kind + (" " + std::to_string(index)) : one_line(name);
}

void choose_variant(Editor& editor) {
  Scene& scene = editor.scene();
  if (scene.variants.empty()) return;
  std::vector<std::string> names(scene.variants.size());
  for (uint32_t variant = 0; variant < names.size(); ++variant)
    names[variant] = shown_name(scene.variants[variant].name, "Variant", variant);
  uint32_t active = 0;
  while (active < names.size() && !is_variant_active(scene, active)) ++active;

  const Row row({"Variant", "The sets of materials that the file offers for its model."});
  const uint32_t chosen = combo_box("Variant", names, active, {}, "Mixed");
  if (chosen == kNone) return;
  apply_variant(scene, chosen);
  // Selecting the node again makes the panel show its new material.
  editor.selection.select_node(scene, editor.selected_node());
}

void edit_name(SharedVector<Material>& materials, uint32_t material) {
  std::string name = materials[material].name;
  name_field({"Name", ""}, name);
  if (name != materials[material].name) materials.edit(material).name = name;
}

void draw_commands(Editor& editor) {
  constexpr int kInRow = 3;
  if (row_button("Presets…", 0, kInRow, "Metals, glasses, plastics, car paints, fabrics and media.")) {
    ImGui::OpenPopup("presets");
  }
  if (ImGui::BeginPopup("presets")) {
    preset_menus(editor);
    ImGui::EndPopup();
  }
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
  choose_variant(editor);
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
  const ListRows rows{.count = static_cast<uint32_t>(listed.size()),
                      .in_view = max(static_cast<uint32_t>(ImGui::GetWindowHeight() / em(7.0f)), 1u),
                      .selected = static_cast<uint32_t>(
                          std::ranges::find(listed, editor.selected_material()) - listed.begin()),
                      .reveal = chosen_elsewhere,
                      .if_empty = "No name matches."};
  const uint32_t clicked = list_box(rows, [&](uint32_t row) {
    const auto& [name, parameters] = materials[listed[row]];
    swatch(swatch_color(parameters));
    text(shown_name(name, "Material", listed[row]));
  });
  if (clicked != kNone) editor.selection.select_material(listed[clicked]);
  revision_seen_ = editor.selection.revision();
}

}  // namespace glimmer::viewer
