#pragma once

#include <optional>

#include "glimmer/math/ray.h"
#include "glimmer/scene/scores.h"

namespace glimmer {

/// The point that OpenCV's lens model would move to `seen`, by Newton's method. Far outside its calibration
/// the model folds back on itself, and there is none.
GLIMMER_HD std::optional<Vec2> undistort(const PosedCamera& camera, Vec2 seen) {
  constexpr uint32_t kMostSteps = 20;
  constexpr float kCloseEnough = 1e-5f;  // The error after such a step is about its square.
  const Vec3 k = camera.radial;
  const Vec2 p = camera.tangential;
  Vec2 at = seen;
  for (uint32_t step = 0; step < kMostSteps; ++step) {
    const float r2 = dot(at, at);
    const float scale = 1.0f + r2 * (k.x + r2 * (k.y + r2 * k.z));
    const float slope = 2.0f * k.x + r2 * (4.0f * k.y + r2 * 6.0f * k.z);
    const float shear = 2.0f * (p.x * at.y + p.y * at.x);
    const Vec2 miss = at * (scale + shear) + r2 * Vec2(p.y, p.x) - seen;

    const float xx = scale + shear + at.x * (slope * at.x + 4.0f * p.y);
    const float yy = scale + shear + at.y * (slope * at.y + 4.0f * p.x);
    const float xy = slope * at.x * at.y + 2.0f * (p.x * at.x + p.y * at.y);
    const float determinant = xx * yy - xy * xy;
    const Vec2 change = Vec2(yy * miss.x - xy * miss.y, xx * miss.y - xy * miss.x) / determinant;
    at -= change;
    if (length(change) < kCloseEnough * (1.0f + r2) && determinant > 0.0f && scale > 0.0f) return at;
  }
  return std::nullopt;
}

/// Through a point of the image, in pixels. It has no direction if the lens gives that point none.
GLIMMER_HD Ray pixel_ray(const PosedCamera& camera, Vec2 pixel) {
  Vec2 point = (pixel - camera.center) / camera.focal;
  if (camera.radial != Vec3(0.0f) || camera.tangential != Vec2(0.0f)) {
    const std::optional<Vec2> straight = undistort(camera, point);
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
