#include "viewer/panels/environment_panel.h"

#include "glimmer/scene/sun_position.h"
#include "viewer/controls/limits.h"
#include "viewer/editor/previews.h"
#include "viewer/gui/fields.h"
#include "viewer/materials/preview_scenes.h"
#include "viewer/system/typed_path.h"
#include "viewer/tools/environment_commands.h"

namespace glimmer::viewer {
namespace {

/// Each kind is shown as it would be if it were chosen.
void choose_kind(Editor& editor) {
  constexpr std::array kKinds = {"None", "Colour", "Sky", "Daylight", "Studio", "Dark studio", "Map"};
  constexpr size_t kColumns = 4;
  Environment& environment = editor.scene().environment;
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / kColumns - gap);
  const ImageSize size{static_cast<uint32_t>(em(5.0f)), static_cast<uint32_t>(em(2.5f))};
  for (size_t index = 0; index < kKinds.size(); ++index) {
    Environment shown{.kind = static_cast<EnvironmentKind>(index)};
    if (shown.kind == EnvironmentKind::Image && !environment.image) break;
    if (shown.kind == EnvironmentKind::Image) shown.image = environment.image;
    if (shown.kind == EnvironmentKind::Color) shown.color = environment.color;
    if (index % kColumns > 0) ImGui::SameLine(0.0f, gap);
    ImTextureID picture = editor.previews.picture(kKinds[index], environment_preview(shown, size));
    if (tile(kKinds[index], picture, {width, 0.5f * width}, shown.kind == environment.kind))
      environment.kind = shown.kind;
  }
}

void edit_sun_clock(SunClock& clock) {
  slider_field({"Latitude", "In degrees north. In the scene, north is -z."}, clock.latitude, -90.0f, 90.0f,
               "%.2f°");
  const float longitude = clock.longitude;
  slider_field({"Longitude", "In degrees east."}, clock.longitude, -180.0f, 180.0f, "%.2f°");
  if (clock.longitude != longitude) clock.utc_offset = std::round(clock.longitude / 15.0f);
  slider_field({"Time zone", "Hours ahead of UTC, summer time included. It is guessed from the longitude."},
               clock.utc_offset, -14.0f, 14.0f, "%+.2f h");
  count_field({"Month", ""}, clock.date.y, 1, 12);
  count_field({"Day", ""}, clock.date.z, 1, 31);
  while (clock.date.z > 28 && !is_real_date(clock)) --clock.date.z;
  slider_field({"Hour", "On the clock there."}, clock.hour, 0.0f, 24.0f, "%.2f");
}

void edit_daylight(Environment& environment) {
  Daylight& day = environment.daylight;
  const std::optional<SunClock> before = environment.clock;
  bool by_clock = before.has_value();
  checkbox_field({"Place and time", "Puts the sun where it stands on a day of the year."}, by_clock);
  environment.clock = by_clock ? std::optional(before.value_or(SunClock{})) : std::nullopt;
  if (by_clock) {
    edit_sun_clock(*environment.clock);
    if (environment.clock != before) day = with_sun_at(day, *environment.clock);
    slider_field({"North", "Turns the compass about the vertical."}, environment.rotation, -180.0f, 180.0f,
                 "%.1f°");
  } else {
    slider_field({"Elevation", "The sun's height above the horizon."}, day.elevation,
                 Daylight::kLowestElevation, 90.0f, "%.1f°");
    slider_field({"Azimuth", "The sun's bearing, from -z toward +x."}, day.azimuth, -180.0f, 180.0f, "%.1f°");
  }
  slider_field({"Turbidity", "1 is pure air, 2 a very clear day, and 10 thick haze."}, day.turbidity, 1.0f,
               Daylight::kHighestTurbidity, "%.2f");
  slider_field({"Sun size", "The real sun is 0.53° across. A larger one has softer shadows."}, day.sun_size,
               Daylight::kLeastSunSize, Daylight::kGreatestSunSize, "%.2f°");
}

}  // namespace

void EnvironmentPanel::draw(Editor& editor) {
  Environment& environment = editor.scene().environment;
  heading("Environment");
  choose_kind(editor);
  ImGui::BeginDisabled(environment.kind == EnvironmentKind::None);
  log_field({"Intensity", "Multiplies the environment's radiance."}, environment.intensity, 0.0f,
            kMaxIntensity, 0.1f);
  if (environment.kind == EnvironmentKind::Color) {
    color_field({"Colour", "The same in every direction."}, environment.color);
  } else if (environment.kind == EnvironmentKind::Daylight) {
    edit_daylight(environment);
  } else {
    slider_field({"Rotation", "Turns the environment about the vertical."}, environment.rotation, -180.0f,
                 180.0f, "%.1f°");
  }
  ImGui::EndDisabled();
  draw_map_chooser(editor);
}

void EnvironmentPanel::draw_map_chooser(Editor& editor) {
  const Environment& environment = editor.scene().environment;
  heading("Map");
  ImGui::SetNextItemWidth(-em(5.5f));
  const bool entered = ImGui::InputTextWithHint("##path", "The path of an HDR or EXR file", path_.data(),
                                                path_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
  report_item("Path");
  ImGui::SameLine();
  if (button("Browse…", {-FLT_MIN, 0.0f})) {
    editor.dialogs.ask_for_file(environment_map_request(),
                                [&editor](const std::string& path) { load_environment_map(editor, path); });
  }
  if (entered && path_.front() != '\0') load_environment_map(editor, typed_path({}, path_.data()));
  if (environment.image) paragraph(environment.image_name, kMutedColor);
}

}  // namespace glimmer::viewer
