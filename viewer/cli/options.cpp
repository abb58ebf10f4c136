#include "viewer/cli/options.h"

#include "glimmer/io/import/load_options.h"
#include "viewer/cli/values.h"
#include "viewer/controls/limits.h"

namespace glimmer::viewer {
namespace {

// Each is in its enum's order.
constexpr const char* kToneMaps = "srgb|neutral|aces|agx";
constexpr const char* kViews = "light|albedo|normal|depth|id|cost";
constexpr const char* kDenoisers = "none|best|built-in|live";
constexpr const char* kDenoiseFilters = "auto|analytic|learned";
constexpr const char* kIntegrators = "auto|plain";
constexpr const char* kLightSearches = "both|light|material";
constexpr const char* kLightPickings = "tree|power";
constexpr const char* kProjections = "perspective|orthographic|equirect";

template <class Enum>
auto choose(std::optional<Enum>& setting, const char* choices) {
  return [&setting, choices](Text text) { setting = static_cast<Enum>(parse_choice(text, choices)); };
}

template <class Value>
auto set_to(std::optional<Value>& setting, Value value) {
  return [&setting, value](Text /*flag*/) { setting = value; };
}

auto number(std::optional<float>& setting, float lowest, float highest) {
  return [&setting, lowest, highest](Text text) { setting = parse_number(text, lowest, highest); };
}

void parse_background(Text text, Overrides& overrides) {
  if (text == "environment" || text == "transparent") {
    overrides.background = text == "transparent" ? Background::Transparent : Background::Environment;
    return;
  }
  if (!text.starts_with('#') && text.find(',') == std::string::npos) {
    throw UsageError("expected environment, transparent, #RRGGBB or R,G,B");
  }
  overrides.background = Background::Color;
  overrides.background_color = text.starts_with('#') ? parse_hex_color(text) : parse_triple(text, 0.0f, 1.0f);
}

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
  // Text that can only be meant as a colour is parsed as one, so that its error is not about a missing file.
  const bool numeric = text.find_first_not_of("0123456789+-.e, ") == std::string::npos;
  if (numeric || (text.find(',') != std::string::npos && text.find('.') == std::string::npos)) {
    return {.kind = EnvironmentKind::Color, .color = parse_triple(text, 0.0f, kMaxIntensity)};
  }
  return {.kind = EnvironmentKind::Image, .file = text};
}

void place_camera(Text text, std::optional<DVec3>& point, const std::optional<DVec3>& other_point) {
  point = parse_point(text, as_decimal(kMaxLength));
  if (other_point) check_apart(*point, *other_point);
}

float parse_units(Text text) {
  const bool is_name = text.find_first_of("0123456789") == std::string::npos;
  if (is_name) return kMetresInUnits[parse_choice(text, kUnitNames)];
  return parse_number(text, kLeastScale, kGreatestScale);
}

}  // namespace

Option scene_argument(std::string& scene, bool required) {
  return {"SCENE", "",
          "The name of a built-in scene, or a file: .glimmer, .glb, .gltf, .obj, .ply, .stl, .pbrt;\n"
          ".fbx, .dae, .3mf, .3ds, .usd, .usdz, .step, .iges, .blend and their like;\n"
          "splats in .ply, .splat or .spz; points in .ply, .las, .xyz or .pts;\n"
          "voxels in .vox, .bt or .ot; a grid in .vdb, .nvdb, .nrrd, .nhdr or .vol",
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

Option strict_option(LoadChoices& choices) {
  return {"--strict", "", "Fail if there is any warning", [&](Text) { choices.is_strict = true; }};
}

OptionGroup load_options(LoadChoices& choices) {
  const Option set{
      .name = "--set",
      .value = "PATH=VALUE",
      .help = "Change any field of a scene file, such as materials.Wood.roughness=0.2; it may be repeated",
      .read =
          [&](Text text) {
            const std::optional<Assignment> assignment = parse_assignment(text);
            if (!assignment) throw UsageError("expected PATH=VALUE, such as display.tone_map=agx");
            choices.assignments.push_back(*assignment);
          },
      .repeats = true};
  return {
      "Loading",
      {{"--up", "AXIS",
        "The file's axis that points up: x, y, z or -y. The default is the one that it declares,\n"
        "or else y, but z for STL, CAD, voxels, LAS, XYZ and PTS, and -y for most splats",
        [&](Text text) { choices.options.up = static_cast<UpAxis>(parse_choice(text, kUpAxisNames)); }},
       {"--units", "UNIT",
        "The file's unit: mm, cm, m, in, ft, or a number of metres.\n"
        "The default is the one that it declares, or else m",
        [&](Text text) { choices.options.scale = parse_units(text); }},
       {"--fineness", "X", "For STEP, IGES and USD: 2 gives curved surfaces twice the segments (default 1)",
        [&](Text text) { choices.options.fineness = parse_number(text, kLeastFineness, kGreatestFineness); }},
       {"--scene", "NAME", "Which of a glTF file's scenes or a VDB file's grids: a name, or a number from 0",
        [&](Text text) { choices.options.scene = parse_name(text); }},
       {"--variant", "NAME", "Which of its material variants or, for USD, SET=CHOICE,SET=CHOICE...",
        [&](Text text) { choices.options.variant = parse_name(text); }},
       {"--camera", "NAME", "Which of its cameras: a name, or a number from 0",
        [&](Text text) { choices.camera = parse_name(text); }},
       set,
       strict_option(choices)}};
}

OptionGroup picture_options(Overrides& overrides) {
  return {
      "Picture",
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
       {"--sun", "LAT,LON,TIME", "Daylight at a place and time, such as 48.86,2.35,2026-06-21T19:30+02:00",
        [&](Text text) { overrides.sun = parse_sun_clock(text); }},
       {"--region", "X,Y,W,H", "A file holds only these pixels of the picture",
        [&](Text text) { overrides.region = parse_rectangle(text); }}}};
}

OptionGroup look_options(Overrides& overrides) {
  return {"Look",
          {{"--exposure", "STOPS", "Each stop doubles the brightness",
            number(overrides.exposure, -kMaxExposure, kMaxExposure)},
           {"--auto-exposure", "", "Meter the picture; --exposure is added to the reading",
            set_to(overrides.auto_exposure, true)},
           {"--tone-map", "CURVE", "srgb (no curve), neutral, aces or agx",
            choose(overrides.tone_map, kToneMaps)},
           {"--white-balance", "KELVIN", "The colour temperature that is to look white; 6500 changes nothing",
            number(overrides.temperature, DisplaySettings::kLowestTemperature,
                   DisplaySettings::kHighestTemperature)},
           {"--tint", "AMOUNT", "From -1, greener, to 1, more magenta", number(overrides.tint, -1.0f, 1.0f)},
           {"--contrast", "AMOUNT", "From -1 to 1", number(overrides.contrast, -1.0f, 1.0f)},
           {"--bloom", "AMOUNT", "From 0 to 1: a glow around what is brighter than white",
            number(overrides.bloom, 0.0f, 1.0f)},
           {"--vignette", "AMOUNT", "From 0 to 1: darker corners", number(overrides.vignette, 0.0f, 1.0f)},
           {"--view", "WHAT", "light, albedo, normal, depth, id or cost", choose(overrides.view, kViews)}}};
}

OptionGroup backdrop_options(Overrides& overrides) {
  return {"Backdrop",
          {{"--background", "WHAT", "environment, transparent, #RRGGBB or linear R,G,B",
            [&](Text text) { parse_background(text, overrides); }},
           {"--backplate", "FILE", "An image to show behind the scene",
            [&](Text text) { overrides.backplate = parse_name(text); }},
           {"--background-blur", "AMOUNT", "From 0 to 1: blurs the environment where it is the background",
            number(overrides.background_blur, 0.0f, 1.0f)},
           {"--ground", "", "Show the shadows on an unseen floor", set_to(overrides.ground, true)},
           {"--shadow-strength", "AMOUNT", "From 0 to 1: how dark those shadows are",
            number(overrides.shadow_strength, 0.0f, 1.0f)},
           {"--ground-reflection", "AMOUNT", "From 0 to 1: how strongly that floor mirrors the scene",
            number(overrides.ground_reflection, 0.0f, 1.0f)}}};
}

OptionGroup noise_options(Overrides& overrides) {
  return {"Noise",
          {{"--denoise", "", "Denoise; a file gets Open Image Denoise if that is installed",
            set_to(overrides.denoiser, DenoiserChoice::Best)},
           {"--denoiser", "WHICH",
            "none, best (as --denoise), built-in, or live: a film's frames as the window shows them",
            choose(overrides.denoiser, kDenoisers)},
           {"--denoise-filter", "WHICH",
            "The built-in denoiser's: learned, analytic, or auto (the default), which goes by the device",
            choose(overrides.denoise_filter, kDenoiseFilters)},
           {"--clamp", "RADIANCE", "Limit indirect light, to trade fireflies for a darker picture",
            number(overrides.clamp, 0.0f, kMaxIntensity)},
           {"--solid-panes", "", "Let light cross solid glass unbent, as at a window",
            set_to(overrides.solid_panes, true)},
           {"--integrator", "WHICH", "auto (the default), or plain: no guiding, photons or adaptive sampling",
            choose(overrides.integrator, kIntegrators)},
           {"--light-search", "HOW", "both (the default), light or material",
            choose(overrides.light_search, kLightSearches)},
           {"--light-picking", "HOW", "tree (the default) or power",
            choose(overrides.light_picking, kLightPickings)}}};
}

OptionGroup camera_options(Overrides& overrides) {
  return {
      "Camera",
      {{"--eye", "X,Y,Z", "Where the camera is",
        [&](Text text) { place_camera(text, overrides.eye, overrides.target); }},
       {"--target", "X,Y,Z", "The point that it looks at",
        [&](Text text) { place_camera(text, overrides.target, overrides.eye); }},
       {"--fov", "DEGREES", "The vertical field of view", number(overrides.fov, kMinFov, kMaxFov)},
       {"--focal-length", "MM", "The same as a lens for a full-frame camera",
        [&](Text text) { overrides.fov = fov_of_focal_length(parse_number(text, 0.2f, 1e5f)); }},
       {"--projection", "KIND", "perspective, orthographic, or equirect for a panorama",
        choose(overrides.projection, kProjections)},
       {"--orthographic", "", "Parallel rays, covering what the field of view covers at the target",
        set_to(overrides.projection, ProjectionChoice::Orthographic)},
       {"--aperture", "LENGTH", "The lens's diameter; 0 keeps everything sharp",
        number(overrides.aperture, 0.0f, kMaxLength)},
       {"--f-stop", "NUMBER", "The same as an f-number, in a scene of metres",
        number(overrides.f_stop, 0.01f, 1e4f)},
       {"--focus", "LENGTH", "The distance that is sharp", number(overrides.focus, kMinLength, kMaxLength)}}};
}

Option stage_option(Overrides& overrides) {
  return {"--stage", "", "Set a model up as the window first shows it: in the studio, on a shadow",
          [&overrides](Text) { overrides.stages = true; }};
}

std::vector<OptionGroup> with_scene_options(std::vector<Option> own, LoadChoices& loading,
                                            Overrides& overrides) {
  return {{"Options", std::move(own)}, load_options(loading),
          picture_options(overrides),  look_options(overrides),
          backdrop_options(overrides), noise_options(overrides),
          camera_options(overrides),   motion_options(overrides.playback)};
}

}  // namespace glimmer::viewer
