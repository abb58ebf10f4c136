#include "viewer/panels/environment_panel.h"

#include "viewer/controls/limits.h"
#include "viewer/gui/fields.h"
#include "viewer/system/typed_path.h"

namespace glimmer::viewer {
namespace {

void choose_kind(Environment& environment) {
  const Label label{"Kind", "The light that comes from far away, in every direction."};
  if (environment.image) {
    choice_field(label, environment.kind,
                 {"None", "Colour", "Sky", "Daylight", "Studio", "Dark studio", "Map"});
  } else {
    choice_field(label, environment.kind, {"None", "Colour", "Sky", "Daylight", "Studio", "Dark studio"});
  }
}

void edit_daylight(Daylight& day) {
  slider_field({"Elevation", "The sun's height above the horizon."}, day.elevation,
               Daylight::kLowestElevation, 90.0f, "%.1f°");
  slider_field({"Azimuth", "The sun's bearing, from -z toward +x."}, day.azimuth, -180.0f, 180.0f, "%.1f°");
  slider_field({"Turbidity", "1 is pure air, 2 a very clear day, and 10 thick haze."}, day.turbidity, 1.0f,
               Daylight::kHighestTurbidity, "%.2f");
}

}  // namespace

FileRequest environment_map_request() { return {"Choose an environment map", {".hdr", ".exr", ".pfm"}}; }

void load_environment_map(Editor& editor, const std::string& path) {
  editor.background.run_job("Loading " + path + "…", [&editor, path] {
    Environment loaded;
    load_environment_image(loaded, path);
    return [&editor, loaded] {
      Environment& environment = editor.scene().environment;
      environment.kind = loaded.kind;
      environment.image = loaded.image;
      environment.image_name = loaded.image_name;
      environment.image_path = loaded.image_path;
    };
  });
}

void EnvironmentPanel::draw(Editor& editor) {
  Environment& environment = editor.scene().environment;
  heading("Environment");
  choose_kind(environment);
  ImGui::BeginDisabled(environment.kind == EnvironmentKind::None);
  log_field({"Intensity", "Multiplies the environment's radiance."}, environment.intensity, 0.0f,
            kMaxIntensity, 0.1f);
  if (environment.kind == EnvironmentKind::Color) {
    color_field({"Colour", "The same in every direction."}, environment.color);
  } else if (environment.kind == EnvironmentKind::Daylight) {
    edit_daylight(environment.daylight);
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

void backdrop_panel(Backdrop& backdrop) {
  heading("Backdrop");
  ImGui::PushID("backdrop");
  choice_field({"Background", "What is seen behind the scene. It does not change the lighting."},
               backdrop.background, {"Environment", "Colour", "Transparent"});
  if (backdrop.background == Background::Color) {
    color_field({"Colour", "Shown exactly, whatever the exposure and the tone map."}, backdrop.color);
  }
  checkbox_field({"Ground", "An endless floor under the scene, of which only the shadows show."},
                 backdrop.ground);
  if (backdrop.ground) {
    log_field({"Height", "Above the scene's lowest point."}, backdrop.ground_offset, -kMaxLength, kMaxLength,
              0.1f);
  }
  ImGui::PopID();
}

}  // namespace glimmer::viewer
