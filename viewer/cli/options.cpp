#include "viewer/cli/options.h"

#include "viewer/cli/values.h"
#include "viewer/controls/limits.h"

namespace glimmer::viewer {
namespace {

using Text = const std::string&;

constexpr const char* kToneMaps = "srgb|neutral|aces";  // In ToneMap's order.

Daylight parse_daylight(Text text) {
  const Vec3 values = parse_triple(text, -360.0f, 360.0f);
  if (values.x < Daylight::kLowestElevation || values.x > 90.0f || values.z < 1.0f ||
      values.z > Daylight::kHighestTurbidity) {
    throw UsageError("daylight takes an elevation from -6 to 90, an azimuth, and a turbidity from 1 to 10");
  }
  return {values.x, values.y, values.z};
}

EnvironmentChoice parse_environment(Text text) {
  if (text == "none") return {.kind = EnvironmentKind::None};
  if (text == "sky") return {.kind = EnvironmentKind::Sky};
  if (text == "daylight") return {.kind = EnvironmentKind::Daylight};
  if (text == "studio") return {.kind = EnvironmentKind::Studio};
  if (text == "dark-studio") return {.kind = EnvironmentKind::DarkStudio};
  if (text.starts_with("daylight:"))
    return {.kind = EnvironmentKind::Daylight, .daylight = parse_daylight(text.substr(text.find(':') + 1))};
  // Whatever could only be meant as a colour gets a colour's error, not a missing file's.
  const bool numeric = text.find_first_not_of("0123456789+-.e, ") == std::string::npos;
  if (numeric || (text.find(',') != std::string::npos && text.find('.') == std::string::npos)) {
    return {.kind = EnvironmentKind::Color, .color = parse_triple(text, 0.0f, kMaxIntensity)};
  }
  return {.kind = EnvironmentKind::Image, .file = text};
}

}  // namespace

Option scene_argument(std::string& scene, bool required) {
  return {"SCENE", "", "A scene or model file, or the name of a built-in scene",
          [&](Text text) { scene = parse_name(text); }, required};
}

Option device_option(DeviceChoice& device) {
  return {"--device", "NAME", "auto (the default), cpu, cuda or cuda:N", [&](Text text) {
            const std::optional<DeviceChoice> choice = parse_device_choice(text);
            if (!choice) throw UsageError("expected auto, cpu, cuda or cuda:N");
            device = *choice;
          }};
}

Option stats_option(std::string& path) {
  return {"--stats", "FILE", "Write timings and counts as JSON", [&](Text text) { path = parse_name(text); }};
}

OptionGroup picture_options(Overrides& overrides) {
  return {"Picture",
          {{"--size", "WxH", "The picture's size in pixels",
            [&](Text text) { overrides.size = parse_size(text); }},
           {"--spp", "N", "Samples for each pixel",
            [&](Text text) { overrides.samples = parse_count(text, 1, kMaxSamples); }},
           {"--max-depth", "N", "Bounces; 1 is direct light",
            [&](Text text) { overrides.max_depth = parse_count(text, 0, kMaxDepth); }},
           {"--seed", "N", "Chooses another pattern of noise",
            [&](Text text) { overrides.seed = parse_count(text, 0, UINT32_MAX); }},
           {"--env", "LIGHT", "An HDR or EXR file, sky, daylight, studio, dark-studio, none or R,G,B",
            [&](Text text) { overrides.environment = parse_environment(parse_name(text)); }},
           {"--exposure", "STOPS", "Each stop doubles the brightness",
            [&](Text text) { overrides.exposure = parse_number(text, -kMaxExposure, kMaxExposure); }},
           {"--tone-map", "CURVE", "srgb (no curve), neutral or aces",
            [&](Text text) { overrides.tone_map = static_cast<ToneMap>(parse_choice(text, kToneMaps)); }}}};
}

OptionGroup camera_options(Overrides& overrides) {
  return {"Camera",
          {{"--eye", "X,Y,Z", "Where the camera is",
            [&](Text text) { overrides.eye = parse_triple(text, -kMaxLength, kMaxLength); }},
           {"--target", "X,Y,Z", "The point that it looks at",
            [&](Text text) { overrides.target = parse_triple(text, -kMaxLength, kMaxLength); }},
           {"--fov", "DEGREES", "The vertical field of view",
            [&](Text text) { overrides.fov = parse_number(text, kMinFov, kMaxFov); }},
           {"--aperture", "LENGTH", "The lens's diameter; 0 keeps everything sharp",
            [&](Text text) { overrides.aperture = parse_number(text, 0.0f, kMaxLength); }},
           {"--focus", "LENGTH", "The distance that is sharp",
            [&](Text text) { overrides.focus = parse_number(text, kMinLength, kMaxLength); }}}};
}

}  // namespace glimmer::viewer
