#include "glimmer/scene/staging.h"

#include "glimmer/scene/grid.h"
#include "glimmer/scene/subject.h"

namespace glimmer {

void stage_model(Scene& scene) {
  const Bounds subject = subject_bounds(scene);
  const bool is_camera_inside = merge(subject, scene.camera.eye) == subject;
  // Smoke and fire would be lost against a pale background, and the view from a window needs a sky.
  const bool has_grid = std::ranges::any_of(
      scene.geometries, [](const auto& geometry) { return geometry->template as<Grid>(); });
  if (scene.environment.kind != EnvironmentKind::Sky || is_camera_inside || has_grid) return;
  scene.environment.kind = EnvironmentKind::Studio;
  scene.backdrop = {.background = Background::Color, .color = Vec3(0.86f), .ground = true};
}

}  // namespace glimmer
