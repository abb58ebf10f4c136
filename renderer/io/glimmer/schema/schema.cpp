#include "glimmer/io/glimmer/schema/schema.h"

#include <algorithm>

namespace glimmer::native {

template <>
struct Components<RampStop> {
  using Number = float;
};

namespace {

constexpr NumberRange kNotNegative{.lowest = 0.0};
constexpr NumberRange kShare{0.0, 1.0};
constexpr NumberRange kColor{.lowest = 0.0, .highest = 1.0, .uniform = true, .color = ColorSpace::Linear};
constexpr NumberRange kRadiance{.lowest = 0.0, .uniform = true, .color = ColorSpace::Linear};
constexpr NumberRange kFov{1e-6f, 179.999f};
constexpr const char* kWraps = "repeat|clamp|mirror";

void visit_parameter(Fields& fields, const MaterialField& field, float& number) {
  fields.number(field.name, number, {field.lowest, field.highest});
}

void visit_parameter(Fields& fields, const MaterialField& field, Vec3& color) {
  const bool is_color = field.highest <= 1.0f || field.name.ends_with("_color");
  fields.number(field.name, color,
                {.lowest = field.lowest,
                 .highest = field.highest,
                 .uniform = true,
                 .color = is_color ? ColorSpace::Linear : ColorSpace::None});
}

void visit_parameter(Fields& fields, const MaterialField& field, bool& flag) {
  fields.flag(field.name, flag);
}

void visit_parameter(Fields& fields, const MaterialField& field, AlphaMode& mode) {
  fields.choice(field.name, mode, "opaque|mask|blend");
}

/// `view` gives what is different when the shutter closes.
CameraMotion motion_to(const JsonView& view, const Camera& start, DVec3 origin) {
  Camera end = start;
  FieldReader fields(view);
  fields.point("eye", end.eye, origin);
  fields.point("target", end.target, origin);
  fields.number("up", end.up);
  fields.number("fov", end.fov, kFov);
  fields.finish();
  const CameraMotion motion = motion_between(start, end);
  if (!is_finite(motion.travel + motion.turn + motion.zoom)) view.fail("it is too far from the start");
  return motion;
}

void read_lens_units(FieldReader& fields, Camera& camera) {
  if (const auto length = fields.take_instead_of("focal_length", "fov"))
    camera.fov = fov_of_focal_length(static_cast<float>(length->number_in({0.2, 1e5})));
  if (const auto stop = fields.take_instead_of("f_stop", "aperture"))
    camera.aperture = convert_f_stop(static_cast<float>(stop->number_in({0.01, 1e4})), camera.fov);
}

/// The reader refuses a ramp with too many stops.
void visit_ramp(Fields& fields, ColorRamp& ramp) {
  std::vector stops(ramp.stops.begin(), ramp.stops.begin() + min(ramp.count, ColorRamp::kMostStops));
  fields.list("medium_ramp", stops, {0.0, 1.0});
  std::ranges::stable_sort(stops, {}, &RampStop::position);
  ramp = {.count = min(static_cast<uint32_t>(stops.size()), ColorRamp::kMostStops)};
  std::copy_n(stops.begin(), ramp.count, ramp.stops.begin());
}

std::vector<TextureField> list_texture_fields() {
  std::vector<TextureField> fields;
  for (const MaterialField& field : material_fields()) {
    if (!field.slot) continue;
    const std::string stem(
        field.name.substr(0, std::min(field.name.find("_strength"), field.name.find("_height"))));
    fields.push_back({stem + "_texture", *field.slot, stem.ends_with("_color")});
  }
  return fields;
}

}  // namespace

void visit_fields(Fields& fields, Relative<Camera>& relative) {
  auto& [camera, origin] = relative;
  fields.point("eye", camera.eye, origin);
  fields.point("target", camera.target, origin);
  fields.number("up", camera.up);
  fields.number("fov", camera.fov, kFov);
  fields.number("aperture", camera.aperture, kNotNegative);
  fields.number("focus_distance", camera.focus_distance, kNotNegative);
  fields.flag("mirrored", camera.mirrored);
  fields.flag("orthographic", camera.orthographic);
  fields.flag("panoramic", camera.panoramic);
  fields.number("shift", camera.shift);
  fields.number("near_clip", camera.near_clip, kNotNegative);
  fields.number("aspect", camera.aspect, {0.0, Camera::kWidestAspect});
  fields.number("pixel_aspect", camera.pixel_aspect, {1.0f / Camera::kWidestAspect, Camera::kWidestAspect});
  fields.number("radial_distortion", camera.distortion.radial);
  fields.number("tangential_distortion", camera.distortion.tangential);
  fields.number("rational_distortion", camera.distortion.rational);
}

void visit_fields(Fields& fields, PointStyle& style) {
  fields.number("point_size", style.size, {PointStyle::kLeastSize, PointStyle::kGreatestSize});
  fields.choice("point_colors", style.colors, "auto|rgb|intensity|height|class|none");
}

void visit_fields(Fields& fields, Visibility& visibility) {
  for (const auto [name, member] : kVisibilityFields) fields.flag(name, visibility.*member);
}

void visit_fields(Fields& fields, CameraMotion& motion) {
  fields.number("travel", motion.travel);
  fields.number("turn_radians", motion.turn);
  fields.number("zoom", motion.zoom, {.lowest = -1.0});
}

void visit_fields(Fields& fields, CameraPath& path) {
  fields.text("name", path.name);
  fields.choice("pacing", path.pacing, "by-keys|eased|constant-speed");
}

void visit_fields(Fields& fields, Relative<Turntable>& relative) {
  auto& [turntable, origin] = relative;
  fields.choice("kind", turntable.kind, "none|orbit|spin");
  fields.number("seconds", turntable.seconds, {1e-3f, kSeconds.highest});
  fields.point("pivot", turntable.pivot, origin);
}

void visit_fields(Fields& fields, Playback& playback) {
  fields.text("clip", playback.clip);
  fields.number("fps", playback.fps, {1e-3f, 1e6});
  fields.number("shutter", playback.shutter, {0.0, 1e3});
}

void visit_fields(Fields& fields, Environment& environment) {
  Daylight& daylight = environment.daylight;
  fields.choice("kind", environment.kind, "none|color|sky|daylight|studio|dark-studio|image");
  fields.text("name", environment.image_name);
  fields.number("color", environment.color, kRadiance);
  fields.number("intensity", environment.intensity, kNotNegative);
  fields.number("rotation", environment.rotation);
  fields.number("sun_elevation", daylight.elevation, {Daylight::kLowestElevation, 90.0});
  fields.number("sun_azimuth", daylight.azimuth);
  fields.number("turbidity", daylight.turbidity, {1.0, Daylight::kHighestTurbidity});
  fields.number("sun_size", daylight.sun_size, {Daylight::kLeastSunSize, Daylight::kGreatestSunSize});
}

void visit_fields(Fields& fields, SunClock& clock) {
  fields.number("latitude", clock.latitude, {-90.0, 90.0});
  fields.number("longitude", clock.longitude, {-180.0, 180.0});
  fields.number("date", clock.date, {1.0, SunClock::kLastYear});
  fields.number("hour", clock.hour, {0.0, 24.0});
  fields.number("utc_offset", clock.utc_offset, {-14.0, 14.0});
}

void visit_fields(Fields& fields, Backdrop& backdrop) {
  fields.choice("background", backdrop.background, "environment|color|transparent|image");
  fields.number("color", backdrop.color, kRadiance);
  fields.flag("ground", backdrop.ground);
  fields.number("ground_offset", backdrop.ground_offset);
  fields.number("shadow_strength", backdrop.shadow_strength, kShare);
  fields.number("reflection", backdrop.reflection, kShare);
  fields.number("reflection_roughness", backdrop.reflection_roughness, kShare);
  fields.number("blur", backdrop.blur, kShare);
}

void visit_fields(Fields& fields, PathSettings& paths) {
  fields.number("seed", paths.seed, {0.0, UINT32_MAX});
  fields.choice("filter", paths.filter.kind, "box|tent|gaussian");
  fields.number("filter_radius", paths.filter.radius, {0.0, kMaxImageSide});
  fields.number("filter_sigma", paths.filter.sigma, {1e-6f, kMaxImageSide});
  fields.choice("integrator", paths.integrator, "auto|plain");
  fields.choice("light_picking", paths.light_picking, "tree|power");
  fields.choice("light_search", paths.light_search, "both|light|material");
  fields.flag("solid_panes", paths.solid_panes);
  fields.number("clamp", paths.clamp, kNotNegative);
}

void visit_fields(Fields& fields, DisplaySettings& display) {
  fields.number("exposure", display.exposure, {-120.0, 120.0});
  fields.choice("tone_map", display.tone_map, "srgb|neutral|aces|agx");
  fields.flag("auto_exposure", display.auto_exposure);
  fields.number("temperature", display.temperature,
                {DisplaySettings::kLowestTemperature, DisplaySettings::kHighestTemperature});
  fields.number("tint", display.tint, {-1.0, 1.0});
  fields.choice("view", display.view, "light|albedo|normal|depth|id|cost");
  fields.flag("denoise", display.denoise);
  fields.choice("denoise_filter", display.denoise_filter, "auto|analytic|learned");
  fields.flag("brighten_interiors", display.brighten_interiors);
  fields.number("contrast", display.contrast, {-1.0, 1.0});
  fields.number("bloom", display.bloom, kShare);
  fields.number("vignette", display.vignette, kShare);
}

void visit_fields(Fields& fields, OutputSettings& output) {
  glm::uvec2 size(output.size.width, output.size.height);
  fields.number("size", size, {1.0, kMaxImageSide});
  output.size = {size.x, size.y};
  fields.number("samples", output.samples, {1.0, kMaxSamples});
  fields.number("noise", output.noise, {0.0, 1.0});
  fields.choice("denoiser", output.denoiser, "none|best|built-in");
  fields.flag("layers", output.layers);
  Vec4 region(output.region.lower, output.region.upper);
  fields.number("region", region, kShare);
  const Vec2 first(region.x, region.y);
  const Vec2 second(region.z, region.w);
  output.region = {glm::min(first, second), glm::max(first, second)};
}

void visit_fields(Fields& fields, PunctualLight& light) {
  fields.text("name", light.name);
  fields.choice("kind", light.kind, "point|spot|directional");
  fields.number("color", light.color, kColor);
  fields.number("intensity", light.intensity, {0.0, kMaxLightIntensity});
  fields.number("range", light.range, kNotNegative);
  fields.number("inner_angle", light.inner_angle, {0.0, 180.0});
  fields.number("outer_angle", light.outer_angle, {0.0, 180.0});
  fields.choice("edge", light.edge, "squared|smooth");
  fields.number("size", light.size, {0.0, 1e12});
}

void visit_fields(Fields& fields, Material& material) {
  fields.text("name", material.name);
  for (const MaterialField& field : material_fields()) {
    std::visit([&](auto member) { visit_parameter(fields, field, material.parameters.*member); },
               field.member);
  }
  visit_ramp(fields, material.parameters.medium_ramp);
}

void visit_fields(Fields& fields, TextureUse& use) {
  TextureBinding& binding = use.binding;
  fields.choice("procedure", binding.procedure, kProcedureNames);
  fields.choice("mapping", binding.mapping, "uv|box|triplanar|planar|cylindrical");
  fields.number("size", binding.placement.size,
                {.lowest = TexturePlacement::kLeastSize, .highest = 1e9, .uniform = true});
  fields.number("offset", binding.placement.offset, {-1e12, 1e12});
  fields.number("rotate", binding.placement.rotation, {-360.0, 360.0});
  fields.choice("channel", binding.channel, "red|green|blue|alpha");
  fields.number("uv_set", binding.uv_set, {0.0, kUvSetCount - 1});
  if (binding.procedure != Procedure::None) {
    fields.number("low", binding.settings.low, kColor);
    fields.number("high", binding.settings.high, kColor);
    return fields.number("amount", binding.settings.amount, kShare);
  }
  fields.text("name", use.name);
  fields.flag("srgb", use.sampling.srgb);
  fields.flag("bilinear", use.sampling.bilinear);
  fields.choice("wrap_u", use.sampling.wrap_u, kWraps);
  fields.choice("wrap_v", use.sampling.wrap_v, kWraps);
  fields.number("u_axis", binding.uv_transform[0]);
  fields.number("v_axis", binding.uv_transform[1]);
  fields.number("uv_offset", binding.uv_transform[2]);
}

TextureUse default_use(Procedure procedure) {
  const bool is_flat = procedure != Procedure::None && !fills_space(procedure);
  return {.binding = {.mapping = is_flat ? Mapping::Box : Mapping::Uv, .procedure = procedure}};
}

std::span<const TextureField> texture_fields() {
  static const std::vector<TextureField> fields = list_texture_fields();
  return fields;
}

Camera read_camera(FieldReader& fields, DVec3 origin) {
  Relative<Camera> relative{change_origin({}, DVec3(0.0), origin), origin};
  visit_fields(fields, relative);
  Camera& camera = relative.value;
  read_lens_units(fields, camera);
  if (!fields.take("focus_distance")) camera.focus_distance = distance(camera.eye, camera.target);
  const std::optional<JsonView> motion = fields.take("motion");
  if (motion) read_fields(*motion, camera.motion);
  if (const auto view = fields.take("end")) {
    if (motion) view->fail("a camera has either 'end' or 'motion'");
    camera.motion = motion_to(*view, camera, origin);
  }
  return camera;
}

PathSettings read_path_settings(const JsonView& section) {
  PathSettings paths;
  FieldReader fields(section);
  visit_fields(fields, paths);
  if (const auto depth = fields.take("max_depth"))
    paths.max_depth =
        static_cast<uint32_t>(depth->number_in({.lowest = 0.0, .highest = kMaxDepth, .whole = true}));
  fields.finish();
  return paths;
}

Json path_settings_json(const PathSettings& paths) {
  Json section;
  if (paths.max_depth) section.add("max_depth", min(*paths.max_depth, kMaxDepth));
  section.add_missing(changed_fields(paths));
  return section;
}

Json camera_json(const Camera& camera, DVec3 origin) {
  Json entry = changed_fields<Relative<Camera>>({camera, origin},
                                                {{.focus_distance = distance(camera.eye, camera.target)}});
  entry.add_unless_empty("motion", changed_fields(camera.motion));
  return entry;
}

}  // namespace glimmer::native
