#pragma once

#include <optional>

#include "glimmer/math/ray.h"
#include "glimmer/scene/scores.h"

namespace glimmer {

/// Through a point of the image, in pixels. It has no direction if the lens gives that point none.
GLIMMER_HD Ray pixel_ray(const PosedCamera& camera, Vec2 pixel) {
  Vec2 point = (pixel - camera.center) / camera.focal;
  if (!camera.distortion.is_none()) {
    const std::optional<Vec2> straight = camera.distortion.undistort(point);
    if (!straight) return {};
    point = *straight;
  }
  const Vec3 sideways = camera.to_world.linear * Vec3(point.x, -point.y, 0.0f);
  const Vec3 eye = camera.to_world.translation;
  const Vec3 forward = -camera.to_world.linear[2];
  // With t_min left out, CUDA 12.0's pass for the host drops the direction, and warns that forward is unused.
  if (camera.orthographic) return {.origin = eye + sideways, .t_min = 0.0f, .direction = forward};
  return {.origin = eye, .t_min = 0.0f, .direction = forward + sideways};
}

}  // namespace glimmer
