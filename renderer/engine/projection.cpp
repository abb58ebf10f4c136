#include "glimmer/engine/projection.h"

#include "glimmer/scene/camera_rays.h"

namespace glimmer {

Ray Projection::ray(Vec2 pixel) const {
  return CameraRays(camera, size.aspect()).ray(pixel / Vec2(size.width, size.height));
}

std::optional<Vec2> Projection::pixel(Vec3 position) const {
  const std::optional<Vec2> point = CameraRays(camera, size.aspect()).project(position);
  if (!point || !is_finite(point->x + point->y)) return std::nullopt;
  return *point * Vec2(size.width, size.height);
}

float Projection::pixel_size(Vec3 position) const {
  return CameraRays(camera, size.aspect()).height_at(position) / static_cast<float>(size.height);
}

}  // namespace glimmer
