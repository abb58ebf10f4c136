#include "viewer/panels/lights_panel.h"

#include "viewer/controls/limits.h"
#include "viewer/gui/widgets.h"
#include "viewer/objects/object_edits.h"
#include "viewer/panels/outliner.h"
#include "viewer/panels/visibility_fields.h"

namespace glimmer::viewer {
namespace {

constexpr float kListRows = 5.0f;

void edit_light(PunctualLight& light) {
  choice_field({"Type", "A spot or a directional light shines along its node's -z."}, light.kind,
               {"Point", "Spot", "Directional"});
  color_field({"Colour", "Multiplies the intensity."}, light.color);
  const bool is_directional = light.kind == LightKind::Directional;
  magnitude_field({"Intensity", is_directional ? "One unit is 683 lux." : "One unit is 683 candela."},
                  light.intensity, 0.0f, kMaxLightIntensity, 0.01f);
  if (light.kind != LightKind::Spot) return;
  slider_field({"Outer cone", "The angle from the axis at which the light ends."}, light.outer_angle, 0.0f,
               180.0f, "%.1f°");
  slider_field({"Inner cone", "The angle at which it starts to fade."}, light.inner_angle, 0.0f,
               light.outer_angle, "%.1f°");
}

void edit_emission(MaterialParameters& material) {
  // It never falls to nothing here, or the fields would vanish under the pointer.
  constexpr float kFaintest = 1e-6f;
  const Vec3 color = material.emission_color;
  color_field({"Colour", "Of its material's emission, and so of all that share the material."},
              material.emission_color);
  if (max_component(material.emission_color) <= 0.0f) material.emission_color = color;
  magnitude_field({"Strength", "Radiance. A larger lamp of the same strength gives more light."},
                  material.emission_strength, kFaintest, kMaxIntensity, 0.01f);
}

}  // namespace

void light_fields(Scene& scene, uint32_t node) {
  if (const uint32_t index = scene.nodes[node].light; index != kNone) {
    PunctualLight light = scene.lights[index];
    edit_light(light);
    if (light != scene.lights[index]) scene.lights.edit(index) = clamp_light(light);
    return;
  }
  const uint32_t index = scene.nodes[node].material;
  MaterialParameters material = scene.materials[index].parameters;
  edit_emission(material);
  if (material != scene.materials[index].parameters) scene.materials.edit(index).parameters = material;
}

void LightsPanel::draw(Editor& editor) {
  find_lights(editor.scene());
  if (lights_.empty()) return;
  const uint32_t selected = editor.selected_node();
  const uint32_t current = std::ranges::binary_search(lights_, selected) ? selected : lights_.front();
  ImGui::PushID("lights");
  heading("Lights in the scene");
  draw_list(editor, current);
  ImGui::PushID(static_cast<int>(current));  // What was being typed for one light cannot land in the next.
  bool is_on = !editor.scene().nodes[current].hidden;
  switch_field({"On", "A light that is off is hidden."}, is_on);
  if (is_on == editor.scene().nodes[current].hidden) editor.scene().nodes.edit(current).hidden = !is_on;
  light_fields(editor.scene(), current);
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
      text(display_name(scene, node), scene.nodes[node].hidden ? kQuietColor : kTextColor);
      ImGui::PopID();
    }
  }
  ImGui::EndListBox();
}

}  // namespace glimmer::viewer
