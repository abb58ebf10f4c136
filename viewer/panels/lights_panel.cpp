#include "viewer/panels/lights_panel.h"

#include "viewer/gui/widgets.h"
#include "viewer/system/console.h"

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

}  // namespace

void LightsPanel::draw(Scene& scene) {
  if (scene.lights.empty()) return;
  selected_ = min(selected_, scene.lights.size() - 1);
  ImGui::PushID("lights");
  heading("Lights in the scene");
  draw_list(scene.lights);
  PunctualLight light = scene.lights[selected_];
  ImGui::PushID(static_cast<int>(selected_));  // What was being typed for one light cannot land in the next.
  edit_light(light);
  ImGui::PopID();
  if (light != scene.lights[selected_]) scene.lights.edit(selected_) = clamp_light(light);
  ImGui::PopID();
}

void LightsPanel::draw_list(const SharedVector<PunctualLight>& lights) {
  const float rows = min(static_cast<float>(lights.size()), kListRows);
  const float height = rows * ImGui::GetTextLineHeightWithSpacing() + ImGui::GetStyle().FramePadding.y;
  if (!ImGui::BeginListBox("##list", {-FLT_MIN, height})) return;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lights.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const auto index = static_cast<uint32_t>(row);
      ImGui::PushID(row);
      if (ImGui::Selectable("##light", index == selected_)) selected_ = index;
      ImGui::SameLine();
      text(one_line(lights[index].name));
      ImGui::PopID();
    }
  }
  ImGui::EndListBox();
}

}  // namespace glimmer::viewer
