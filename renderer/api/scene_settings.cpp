// A scene's camera, environment and settings. The ranges are a .glimmer file's, so what is saved opens again.
#include <algorithm>
#include <array>

#include "bridge.h"

namespace glimmer::api {
namespace {

/// In the order of Environment::Kind, which is fixed whatever becomes of the other.
constexpr std::array kEnvironmentKinds = {
    EnvironmentKind::None,   EnvironmentKind::Color,      EnvironmentKind::Sky,  EnvironmentKind::Daylight,
    EnvironmentKind::Studio, EnvironmentKind::DarkStudio, EnvironmentKind::Image};

void require_amount(std::string_view name, float value) {
  if (!(value >= 0.0f && is_finite(value)))
    throw Error(std::string(name) + " must be finite and not negative");
}

}  // namespace

Camera Scene::camera() const {
  const glimmer::Camera camera = guarded([&] { return state_->moment().camera; });
  const bool focuses_on_target = camera.focus_distance == distance(camera.eye, camera.target);
  return {.eye = to_public(camera.eye, state_->scene.origin),
          .target = to_public(camera.target, state_->scene.origin),
          .up = to_public(camera.up),
          .fov = camera.fov,
          .aperture = camera.aperture,
          .focus_distance = focuses_on_target ? std::nullopt : std::optional(camera.focus_distance),
          .orthographic = camera.orthographic};
}

void Scene::set_camera(const Camera& camera) {
  require(
      is_finite(to_inner(camera.eye)) && is_finite(to_inner(camera.target)) && is_finite(to_inner(camera.up)),
      "the camera's eye, target and up must be finite");
  require(camera.eye != camera.target, "the camera's eye and target are the same point");
  require_within("fov", camera.fov, 1e-6f, 179.999f);
  require_amount("aperture", camera.aperture);
  const float focus_distance =
      camera.focus_distance.value_or(distance(to_inner(camera.eye), to_inner(camera.target)));
  require_amount("focus_distance", focus_distance);

  glimmer::Camera& inner = state_->scene.camera;
  // A point that is given back as it was read keeps the digits that the public type lacks.
  const DVec3 origin = state_->scene.origin;
  if (camera.eye != to_public(inner.eye, origin)) {
    inner.eye = to_inner(camera.eye, origin);
    inner.near_clip = 0.0f;
  }
  if (camera.target != to_public(inner.target, origin)) inner.target = to_inner(camera.target, origin);
  if (camera.fov != inner.fov) inner.aspect = 0.0f;
  inner.up = to_inner(camera.up);
  inner.fov = camera.fov;
  inner.aperture = camera.aperture;
  inner.focus_distance = focus_distance;
  inner.orthographic = camera.orthographic;

  Playback& playback = state_->scene.playback;
  playback.path = kNone;
  if (playback.turntable.kind == TurntableKind::Orbit) playback.turntable.kind = TurntableKind::None;
  state_->framed.reset();
}

Environment Scene::environment() const {
  const glimmer::Environment& inner = state_->scene.environment;
  const auto kind = std::ranges::find(kEnvironmentKinds, inner.kind) - kEnvironmentKinds.begin();
  return {static_cast<Environment::Kind>(kind), to_public(inner.color), inner.image_path, inner.intensity,
          inner.rotation};
}

void Scene::set_environment(const Environment& environment) {
  const auto kind = static_cast<size_t>(environment.kind);
  require(kind < kEnvironmentKinds.size(), "there is no such kind of environment");
  const auto [red, green, blue] = environment.color;
  for (const float channel : {red, green, blue}) require_amount("color", channel);
  require_amount("intensity", environment.intensity);
  require(is_finite(environment.rotation), "rotation must be finite");

  glimmer::Environment inner = state_->scene.environment;
  if (environment.kind == Environment::Kind::Image) {
    // The map that it has is not read again, so turning it stays cheap.
    const bool is_new = !environment.image.empty() && (!inner.image || environment.image != inner.image_path);
    if (is_new) guarded([&] { load_environment_image(inner, environment.image); });
    require(inner.image != nullptr, "an environment of the kind Image needs an image");
  }
  inner.kind = kEnvironmentKinds[kind];
  inner.color = to_inner(environment.color);
  inner.intensity = environment.intensity;
  inner.rotation = environment.rotation;
  state_->scene.environment = std::move(inner);
}

Settings Scene::settings() const {
  const glimmer::Scene& scene = state_->scene;
  return {.width = scene.output.size.width,
          .height = scene.output.size.height,
          .samples = scene.output.samples,
          .max_depth = scene.paths.bounce_limits().opaque,
          .seed = scene.paths.seed,
          .exposure = scene.display.exposure,
          .denoise = scene.output.denoiser != StillDenoiser::None};
}

void Scene::set_settings(const Settings& settings) {
  require_within("width", settings.width, 1u, kMaxImageSide);
  require_within("height", settings.height, 1u, kMaxImageSide);
  require_within("samples", settings.samples, 1u, kMaxSamples);
  require_within("max_depth", settings.max_depth, 0u, kMaxDepth);
  require_within("exposure", settings.exposure, -120.0f, 120.0f);

  glimmer::Scene& scene = state_->scene;
  scene.output.size = {settings.width, settings.height};
  scene.output.samples = settings.samples;
  if (settings.max_depth != scene.paths.bounce_limits().opaque) scene.paths.max_depth = settings.max_depth;
  scene.paths.seed = settings.seed;
  scene.display.exposure = settings.exposure;
  StillDenoiser& denoiser = scene.output.denoiser;
  if (settings.denoise != (denoiser != StillDenoiser::None))
    denoiser = settings.denoise ? StillDenoiser::Best : StillDenoiser::None;
  state_->frame();
}

}  // namespace glimmer::api
