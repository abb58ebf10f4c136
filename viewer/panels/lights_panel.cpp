#include "viewer/panels/lights_panel.h"

#include "viewer/gui/fields.h"
#include "viewer/objects/object_edits.h"
#include "viewer/panels/light_fields.h"
#include "viewer/panels/node_fields.h"
#include "viewer/panels/outliner.h"

namespace glimmer::viewer {
namespace {

constexpr float kListRows = 5.0f;

}  // namespace

void LightsPanel::draw(Editor& editor) {
  find_lights(editor.scene());
  if (lights_.empty()) return;
  const uint32_t selected = editor.selected_node();
  const uint32_t current = std::ranges::binary_search(lights_, selected) ? selected : lights_.front();
  ImGui::PushID("lights");
  heading("Lights in the scene");
  draw_list(editor, current);
  // With an id for each light, text that is being typed for one cannot end up in the next.
  ImGui::PushID(static_cast<int>(current));
  bool is_on = !editor.scene().nodes[current].hidden;
  checkbox_field({"On", "A light that is off is hidden."}, is_on);
  if (is_on == editor.scene().nodes[current].hidden) editor.scene().nodes.edit(current).hidden = !is_on;
  light_fields(editor, current);
  visibility_fields(editor.scene(), current);
  ImGui::PopID();
  ImGui::PopID();
}

void LightsPanel::find_lights(const Scene& scene) {
  if (nodes_ == scene.nodes && materials_ == scene.materials) return;
  nodes_ = scene.nodes;
  materials_ = scene.materials;
  lights_.clear();
  for (uint32_t node = 0; node < nodes_.size(); ++node) {
    if (gives_light(scene, node)) lights_.push_back(node);
  }
}

void LightsPanel::draw_list(Editor& editor, uint32_t current) const {
  const Scene& scene = editor.scene();
  const float rows = min(static_cast<float>(lights_.size()), kListRows);
  const float height = rows * ImGui::GetTextLineHeightWithSpacing() + ImGui::GetStyle().FramePadding.y;
  if (!ImGui::BeginListBox("##list", {-FLT_MIN, height})) return;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lights_.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const uint32_t node = lights_[row];
      ImGui::PushID(row);
      if (ImGui::Selectable("##light", node == current)) editor.selection.select_node(scene, node);
      ImGui::SameLine();
      text(display_name(scene, node), scene.nodes[node].hidden ? kMutedColor : kTextColor);
      ImGui::PopID();
    }
  }
  ImGui::EndListBox();
}

}  // namespace glimmer::viewer
