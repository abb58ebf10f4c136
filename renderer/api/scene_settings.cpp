// A scene's environment and settings. The ranges are a .glimmer file's, so what is saved opens again.
#include <algorithm>
#include <array>

#include "bridge.h"

namespace glimmer::api {
namespace {

/// In the order of Environment::Kind, which is fixed whatever becomes of the other.
constexpr std::array kEnvironmentKinds = {
    EnvironmentKind::None,   EnvironmentKind::Color,      EnvironmentKind::Sky,  EnvironmentKind::Daylight,
    EnvironmentKind::Studio, EnvironmentKind::DarkStudio, EnvironmentKind::Image};

}  // namespace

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
