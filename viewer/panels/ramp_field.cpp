#include "viewer/panels/ramp_field.h"

#include "glimmer/math/color.h"
#include "viewer/gui/fields.h"
#include "viewer/materials/material_edits.h"

namespace glimmer::viewer {
namespace {

/// Where the ramp lies in the window.
struct RampBar {
  ImVec2 corner;
  ImVec2 size;

  float x_of(float position) const { return corner.x + position * size.x; }
  float position_of(float x) const { return saturate((x - corner.x) / size.x); }
  float bottom() const { return corner.y + size.y; }
};

ImU32 shown_ramp_color(Vec3 linear) {
  const Vec3 encoded = linear_to_srgb(linear);
  return ImGui::ColorConvertFloat4ToU32({encoded.x, encoded.y, encoded.z, 1.0f});
}

/// Each column is as tall as the density that the ramp leaves there.
void draw_ramp(const ColorRamp& ramp, const RampBar& bar, uint32_t chosen) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(bar.corner, {bar.x_of(1.0f), bar.bottom()}, ImGui::GetColorU32(ImGuiCol_FrameBg));
  for (int column = 0; column < static_cast<int>(bar.size.x); ++column) {
    const float x = bar.corner.x + static_cast<float>(column);
    const RampStop here = ramp.at(bar.position_of(x + 0.5f));
    canvas.AddRectFilled({x, bar.bottom() - here.density * bar.size.y}, {x + 1.0f, bar.bottom()},
                         shown_ramp_color(here.color));
  }
  for (uint32_t index = 0; index < ramp.count; ++index) {
    const ImVec2 center(bar.x_of(ramp.stops[index].position), bar.bottom());
    canvas.AddCircleFilled(center, em(0.45f),
                           index == chosen ? ImGui::GetColorU32(ImGuiCol_CheckMark) : kMutedColor);
    canvas.AddCircleFilled(center, em(0.3f), shown_ramp_color(ramp.stops[index].color));
  }
}

/// Returns the stop nearest the mouse, or adds one there if none is close.
uint32_t take_stop(ColorRamp& ramp, const RampBar& bar, float mouse) {
  uint32_t nearest = kNone;
  float tolerance = em(0.6f);
  for (uint32_t index = 0; index < ramp.count; ++index) {
    const float gap = std::abs(bar.x_of(ramp.stops[index].position) - mouse);
    if (gap > tolerance) continue;
    tolerance = gap;
    nearest = index;
  }
  return nearest != kNone ? nearest : add_stop(ramp, bar.position_of(mouse));
}

void edit_ramp_bar(ColorRamp& ramp, uint32_t& chosen) {
  const Row row(
      {"Ramp",
       "Colour and density by the grid's value, from zero to its highest. Click to add a stop, and drag "
       "one to move it."});
  const float margin = em(0.45f);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const RampBar bar{{corner.x + margin, corner.y}, {ImGui::CalcItemWidth() - 2.0f * margin, em(1.8f)}};
  ImGui::InvisibleButton("##bar", {bar.size.x + 2.0f * margin, bar.size.y + margin});
  report_item("Ramp");
  const float mouse = ImGui::GetMousePos().x;
  if (ImGui::IsItemActivated()) chosen = take_stop(ramp, bar, mouse);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && chosen < ramp.count)
    chosen = move_stop(ramp, chosen, bar.position_of(mouse));
  draw_ramp(ramp, bar, chosen);
}

void edit_ramp_stop(ColorRamp& ramp, uint32_t& chosen, float highest) {
  RampStop& stop = ramp.stops[chosen];
  color_field({"Stop colour", "Multiplies the albedo and the glow."}, stop.color);
  slider_field({"Stop density", "Multiplies the density. 0 hides the cells that have this value."},
               stop.density, 0.0f, 1.0f);
  const float before = stop.position * highest;
  float value = before;
  slider_field({"At value", ""}, value, 0.0f, highest, "%.4g");
  if (value != before) chosen = move_stop(ramp, chosen, value / highest);
  const Row row({"", ""});
  if (!button("Remove the stop")) return;
  remove_stop(ramp, chosen);
  chosen = max(chosen, 1u) - 1;
}

}  // namespace

void ramp_field(ColorRamp& ramp, float highest) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID("chosen stop");
  auto chosen = static_cast<uint32_t>(storage.GetInt(key));
  edit_ramp_bar(ramp, chosen);
  if (chosen < ramp.count) edit_ramp_stop(ramp, chosen, highest);
  storage.SetInt(key, static_cast<int>(chosen));
}

}  // namespace glimmer::viewer
