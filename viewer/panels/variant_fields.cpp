#include "viewer/panels/variant_fields.h"

#include "viewer/gui/fields.h"
#include "viewer/materials/variants.h"
#include "viewer/objects/arranging.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

/// Makes a change of variant, and has the panel show what now stands in for the material that it showed.
void keeping_selected_material(Editor& editor, const std::function<void()>& change) {
  const uint32_t material = editor.selected_material();
  const std::vector<uint32_t> wearers = nodes_wearing(editor.scene(), {&material, 1});
  change();
  if (!wearers.empty()) editor.selection.select_material(editor.scene().nodes[wearers.front()].material);
}

void edit_variant(Editor& editor, uint32_t variant) {
  Scene& scene = editor.scene();
  std::string name = scene.variants[variant].name;
  ImGui::SetCursorPosX(em(kLabelEms));
  const bool is_renaming = row_button("Rename…", 0, 2, "Files of every variant are named after it.");
  const bool deletes = row_button("Delete", 1, 2, "Its materials stay in the list.");
  if (is_renaming) ImGui::OpenPopup("rename");
  ImGui::SetNextWindowSize({em(18.0f), 0.0f});
  if (ImGui::BeginPopup("rename")) {
    report_window("Variant");
    if (is_renaming) ImGui::SetKeyboardFocusHere();
    name_field({"Name", ""}, name);
    if (ImGui::IsItemDeactivated()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  if (name != scene.variants[variant].name) scene.variants.edit(variant).name = name;
  if (deletes) keeping_selected_material(editor, [&] { remove_variant(scene, variant); });
}

}  // namespace

void variant_fields(Editor& editor) {
  Scene& scene = editor.scene();
  if (scene.variants.empty()) return;
  std::vector<std::string> names;
  for (const MaterialVariant& variant : scene.variants)
    names.push_back(variant.name.empty() ? "Variant " + std::to_string(names.size())
                                         : one_line(variant.name));
  const uint32_t active = active_variant(scene);
  {
    const Row row(
        {"Variant", "A set of materials. What you give to an object goes into the one that is chosen."});
    const uint32_t chosen = combo_box("Variant", names, active, {}, "Mixed");
    if (chosen != kNone) keeping_selected_material(editor, [&] { apply_variant(scene, chosen); });
  }
  if (active != kNone) edit_variant(editor, active);
}

void make_variant(Editor& editor) {
  Scene& scene = editor.scene();
  std::vector<uint32_t> materials{editor.selected_material()};
  for (const uint32_t node : surfaces_under(scene, editor.selected_nodes()))
    materials.push_back(scene.nodes[node].material);
  keeping_selected_material(editor, [&] { add_variant(scene, materials); });
}

}  // namespace glimmer::viewer
