#include "viewer/cli/overrides.h"

#include <fmt/format.h>

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/staging.h"
#include "glimmer/scene/subject.h"
#include "glimmer/scene/sun_position.h"
#include "viewer/cli/command.h"
#include "viewer/controls/limits.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

template <class T>
void replace(T& setting, const std::optional<T>& replacement) {
  if (replacement) setting = *replacement;
}

Environment make_environment(const EnvironmentChoice& choice) {
  // The colour stays within what a picker can show.
  const float intensity = max(max_component(choice.color), 1.0f);
  Environment environment{.kind = choice.kind,
                          .color = choice.color / intensity,
                          .intensity = intensity,
                          .daylight = choice.daylight};
  if (choice.kind == EnvironmentKind::Image) {
    environment.image = std::make_shared<const FloatImage>(read_environment_map(choice.file));
    environment.image_name = choice.file;
    environment.image_path = std::filesystem::absolute(choice.file);
  }
  return environment;
}

/// Backs away until `bounds` stays in the picture for a whole turn.
Camera frame_turntable(const Camera& camera, const Bounds& bounds, float aspect) {
  constexpr int kStepDegrees = 5;
  const Vec3 offset = camera.eye - camera.target;
  float farthest = 0.0f;
  for (int degrees = 0; degrees < 360; degrees += kStepDegrees) {
    Camera turned = camera;
    turned.eye = camera.target + rotation(camera.up, degrees).linear * offset;
    farthest = max(farthest, frame_bounds(turned, bounds, aspect).focus_distance);
  }
  Camera result = camera;
  result.eye = camera.target + farthest * normalize(offset);
  result.focus_distance = farthest;
  return result;
}

Camera framing_camera(const Scene& scene, const Overrides& overrides) {
  const Bounds bounds = subject_bounds(scene);
  const float aspect = overrides.framing_aspect.value_or(scene.output.size.aspect());
  Camera camera = default_camera(bounds, aspect);
  replace(camera.fov, overrides.fov);
  camera = frame_bounds(camera, bounds, aspect);
  return overrides.playback.wants_turntable() ? frame_turntable(camera, bounds, aspect) : camera;
}

void override_camera(const Overrides& overrides, DVec3 origin, Camera& camera) {
  if (overrides.eye) camera.eye = relative_point(*overrides.eye, origin);
  if (overrides.target) camera.target = relative_point(*overrides.target, origin);
  if (overrides.eye) camera.near_clip = 0.0f;
  if (overrides.eye || overrides.target) {
    check_apart(camera.eye, camera.target);
    camera.focus_distance = distance(camera.eye, camera.target);
  }
  override_lens(overrides, camera);
}

void override_paths(const Overrides& overrides, PathSettings& paths) {
  if (overrides.max_depth) paths.max_depth = overrides.max_depth;
  replace(paths.seed, overrides.seed);
  replace(paths.integrator, overrides.integrator);
  replace(paths.light_search, overrides.light_search);
  replace(paths.light_picking, overrides.light_picking);
  replace(paths.solid_panes, overrides.solid_panes);
  replace(paths.clamp, overrides.clamp);
}

void override_display(const Overrides& overrides, DisplaySettings& display) {
  replace(display.exposure, overrides.exposure);
  replace(display.tone_map, overrides.tone_map);
  replace(display.auto_exposure, overrides.auto_exposure);
  replace(display.temperature, overrides.temperature);
  replace(display.tint, overrides.tint);
  replace(display.contrast, overrides.contrast);
  replace(display.bloom, overrides.bloom);
  replace(display.vignette, overrides.vignette);
  replace(display.view, overrides.view);
  replace(display.denoise_filter, overrides.denoise_filter);
  if (overrides.denoiser) display.denoise = overrides.denoiser != DenoiserChoice::None;
}

void override_backdrop(const Overrides& overrides, Backdrop& backdrop) {
  replace(backdrop.background, overrides.background);
  replace(backdrop.color, overrides.background_color);
  if (!overrides.backplate.empty()) load_backplate(backdrop, overrides.backplate);
  replace(backdrop.blur, overrides.background_blur);
  backdrop.ground |= overrides.shadow_strength || overrides.ground_reflection;
  replace(backdrop.ground, overrides.ground);
  replace(backdrop.shadow_strength, overrides.shadow_strength);
  replace(backdrop.reflection, overrides.ground_reflection);
}

void override_environment(const Overrides& overrides, Environment& environment) {
  if (overrides.environment) environment = make_environment(*overrides.environment);
  if (!overrides.sun) return;
  if (environment.kind != EnvironmentKind::Daylight) environment = {.kind = EnvironmentKind::Daylight};
  environment.clock = overrides.sun;
  environment.daylight = with_sun_at(environment.daylight, *overrides.sun);
}

void override_size(const Overrides& overrides, OutputSettings& output) {
  if (overrides.projection == ProjectionChoice::Equirect)
    output.size = {2 * min(output.size.height, kMaxImageSide / 2),
                   min(output.size.height, kMaxImageSide / 2)};
  replace(output.size, overrides.size);
  if (!overrides.region) return;
  const Vec2 corner(overrides.region->x, overrides.region->y);
  const Vec2 end = corner + Vec2(overrides.region->z, overrides.region->w);
  const Vec2 whole(output.size.width, output.size.height);
  if (end.x > whole.x || end.y > whole.y)
    throw UsageError(fmt::format("--region reaches beyond the picture, which is {}x{}", whole.x, whole.y));
  output.region = {corner / whole, end / whole};
}

}  // namespace

void LoadChoices::warn(std::span<const std::string> warnings) const {
  viewer::warn(warnings);
  if (is_strict && !warnings.empty()) throw std::runtime_error("--strict makes a warning a failure");
}

void check_apart(DVec3 eye, DVec3 target) {
  if (distance(eye, target) < kMinLength) throw UsageError("the camera's eye and target are the same point");
}

void override_lens(const Overrides& overrides, Camera& camera) {
  if (overrides.fov) camera.aspect = 0.0f;
  if (overrides.projection) {
    camera.orthographic = overrides.projection == ProjectionChoice::Orthographic;
    camera.panoramic = overrides.projection == ProjectionChoice::Equirect;
  }
  replace(camera.fov, overrides.fov);
  replace(camera.aperture, overrides.aperture);
  if (overrides.f_stop) camera.aperture = convert_f_stop(*overrides.f_stop, camera.fov);
  replace(camera.focus_distance, overrides.focus);
}

void apply_overrides(const Overrides& overrides, bool has_camera, Scene& scene) {
  override_size(overrides, scene.output);
  replace(scene.output.samples, overrides.samples);
  replace(scene.output.noise, overrides.noise);
  constexpr std::array kForStills = {StillDenoiser::None, StillDenoiser::Best, StillDenoiser::BuiltIn,
                                     StillDenoiser::BuiltIn};
  if (overrides.denoiser) scene.output.denoiser = kForStills[static_cast<size_t>(*overrides.denoiser)];
  replace(scene.output.layers, overrides.layers);
  override_paths(overrides, scene.paths);
  override_display(overrides, scene.display);
  override_backdrop(overrides, scene.backdrop);
  override_environment(overrides, scene.environment);
  if (!has_camera) scene.camera = framing_camera(scene, overrides);
  override_camera(overrides, scene.origin, scene.camera);
  apply_playback(overrides.playback, overrides.eye || overrides.target || overrides.camera_is_chosen, scene);
  if (scene.playback.path < scene.camera_paths.size()) {
    for (CameraKey& key : scene.camera_paths.edit(scene.playback.path).keys)
      override_lens(overrides, key.camera);
  }
}

void reframe(const Overrides& overrides, Scene& scene) {
  scene.camera = framing_camera(scene, overrides);
  override_camera(overrides, scene.origin, scene.camera);
}

void stage_unless_overridden(const Overrides& overrides, Scene& scene) {
  scene.display.brighten_interiors = !overrides.exposure;
  if (overrides.environment || overrides.background_blur) return;
  stage_model(scene);
  override_backdrop(overrides, scene.backdrop);
}

}  // namespace glimmer::viewer
