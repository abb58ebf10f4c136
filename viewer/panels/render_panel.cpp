#include "viewer/panels/render_panel.h"

#include "viewer/controls/limits.h"
#include "viewer/gui/fields.h"

namespace glimmer::viewer {
namespace {

void edit_sampling(PathSettings& paths, uint32_t& sample_limit) {
  heading("Sampling");
  uint32_t depth = paths.bounce_limits().opaque;
  count_field({"Bounces",
               "How often light may scatter. 1 is direct light. Until it is changed, passing through glass "
               "does not count."},
              depth, 0, kMaxDepth);
  if (depth != paths.bounce_limits().opaque)
    paths.max_depth = depth == PathSettings::kDefaultDepth ? std::nullopt : std::optional(depth);
  count_field({"Sample limit", "The window rests once it has this many samples for each pixel."},
              sample_limit, 1, kMaxSamples);
  choice_field({"Integrator",
                "Automatic learns where the light comes from, and traces photons for caustics. Plain only "
                "follows paths from the camera."},
               paths.integrator, {"Automatic", "Plain"});
  checkbox_field({"Solid panes",
                  "Lets light cross all smooth solid glass unbent, as it does windows and lampshades. Curved "
                  "glass then casts no caustics."},
                 paths.solid_panes);
  log_field(
      {"Clamp",
       "Limits indirect light to this radiance, which removes fireflies and darkens the picture. 0 is off."},
      paths.clamp, 0.0f, kMaxIntensity, 1.0f);
}

void edit_exposure(DisplaySettings& display, float metered_exposure) {
  constexpr float kExposureRange = 16.0f;
  slider_field({"Exposure", "Each stop doubles the brightness. The samples so far are kept."},
               display.exposure, -kExposureRange, kExposureRange, "%.2f stops");
  if (!display.auto_exposure) {
    checkbox_field({"Indoors", "Brightens the picture while the camera is inside a room or a court."},
                   display.brighten_interiors);
  }
  const Row row({"Automatic", "Meters the picture, and adds the exposure above to the reading."});
  ImGui::Checkbox("##automatic", &display.auto_exposure);
  report_item("Automatic");
  if (!display.auto_exposure) return;
  ImGui::SameLine();
  if (button("Lock")) {
    display.exposure += metered_exposure;
    display.auto_exposure = display.brighten_interiors = false;
  }
  tooltip("Stops metering, and keeps the exposure as it is now.");
}

void edit_color(DisplaySettings& display) {
  choice_field({"Tone map",
                "sRGB clips what is too bright. Neutral softens highlights and keeps colours true. ACES is "
                "filmic, with more contrast. AgX is gentler, and suits interiors and bright lamps."},
               display.tone_map, {"sRGB", "Neutral", "ACES", "AgX"});
  slider_field(
      {"White balance", "The colour temperature of the light that is to look white. 6500 K changes nothing."},
      display.temperature, DisplaySettings::kLowestTemperature, DisplaySettings::kHighestTemperature,
      "%.0f K");
  slider_field({"Tint", "Toward green or magenta."}, display.tint, -1.0f, 1.0f, "%.2f");
  slider_field({"Contrast", "About middle grey."}, display.contrast, -1.0f, 1.0f, "%.2f");
  slider_field({"Bloom", "A glow around what is brighter than white."}, display.bloom, 0.0f, 1.0f, "%.2f");
  slider_field({"Vignette", "Darkens the corners."}, display.vignette, 0.0f, 1.0f, "%.2f");
}

void edit_region(Region& region) {
  if (region == Region{}) return;
  const Row row({"Region", "Only a part of the picture is rendered. The Camera menu chooses it."});
  if (button("Render the whole picture")) region = {};
}

void edit_output(OutputSettings& output, const Actions& actions) {
  heading("File");
  ImGui::PushID("file");
  count_field({"Width", "In pixels, whatever the window's size."}, output.size.width, 1, kMaxImageSide);
  count_field({"Height", "The field of view spans the height."}, output.size.height, 1, kMaxImageSide);
  count_field({"Samples", "For each pixel of the file."}, output.samples, 1, kMaxSamples);
  log_field(
      {"Noise level", "The file stops short of its samples once its relative error is this low. 0 is off."},
      output.noise, 0.0f, 1.0f, 0.02f);
  choice_field({"Denoiser",
                "The file is denoised if the window is, unless you choose one here. Best is Open Image "
                "Denoise if that is installed, and otherwise the built-in one."},
               output.denoiser, {"As the window", "Best", "Built-in"});
  edit_region(output.region);
  ImGui::Dummy({0.0f, em(0.125f)});
  for (const char* name : {"Render to a file…", "Render every variant…", "Render every camera…"}) {
    const Action& action = find_action(actions, name);
    if (row_button(name, 0, 1, "", action.is_enabled())) action.run();
  }
  ImGui::PopID();
}

}  // namespace

void render_panel(Editor& editor, float metered_exposure, const Actions& actions) {
  DisplaySettings& display = editor.scene().display;
  edit_sampling(editor.scene().paths, editor.sample_limit);

  heading("Display");
  choice_field(
      {"View", "The light, or a fact about each pixel. Cost is how many tests its ray takes: white is 100."},
      display.view, {"Light", "Albedo", "Normal", "Depth", "Object id", "Cost"});
  ImGui::BeginDisabled(display.view != View::Light);
  const bool was_denoised = display.denoise;
  checkbox_field(
      {"Denoise", "Smooths the noise, here and in rendered files. It fades out as the picture converges."},
      display.denoise);
  if (was_denoised && !display.denoise) editor.scene().output.denoiser = StillDenoiser::None;
  ImGui::BeginDisabled(!display.denoise);
  choice_field(
      {"Filter", "The learned one is better, but slow without tensor cores. Auto goes by the device."},
      display.denoise_filter, {"Auto", "Analytic", "Learned"});
  ImGui::EndDisabled();
  edit_exposure(display, metered_exposure);
  edit_color(display);
  ImGui::EndDisabled();
  edit_output(editor.scene().output, actions);
}

}  // namespace glimmer::viewer
