#include "viewer/cli/overrides.h"

#include "glimmer/io/image/read_image.h"
#include "glimmer/scene/subject.h"
#include "viewer/cli/command.h"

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
  }
  return environment;
}

Camera framing_camera(const Scene& scene, std::optional<float> fov) {
  const Bounds bounds = subject_bounds(scene);
  const float aspect = scene.output.size.aspect();
  Camera camera = default_camera(bounds, aspect);
  replace(camera.fov, fov);
  return frame_bounds(camera, bounds, aspect);
}

void override_camera(const Overrides& overrides, Camera& camera) {
  replace(camera.eye, overrides.eye);
  replace(camera.target, overrides.target);
  if (overrides.eye || overrides.target) {
    if (camera.eye == camera.target) throw UsageError("the camera's eye and target are the same point");
    camera.focus_distance = distance(camera.eye, camera.target);
  }
  replace(camera.fov, overrides.fov);
  replace(camera.aperture, overrides.aperture);
  replace(camera.focus_distance, overrides.focus);
}

}  // namespace

void apply_overrides(const Overrides& overrides, bool has_camera, Scene& scene) {
  replace(scene.output.size, overrides.size);
  replace(scene.output.samples, overrides.samples);
  replace(scene.paths.max_depth, overrides.max_depth);
  replace(scene.paths.seed, overrides.seed);
  replace(scene.display.exposure, overrides.exposure);
  replace(scene.display.tone_map, overrides.tone_map);
  if (overrides.environment) scene.environment = make_environment(*overrides.environment);
  if (!has_camera) scene.camera = framing_camera(scene, overrides.fov);
  override_camera(overrides, scene.camera);
}

}  // namespace glimmer::viewer
