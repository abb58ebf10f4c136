#include "glimmer/shading/lights/studio.h"

#include "glimmer/scene/camera.h"
#include "glimmer/shading/lights/environment_map.h"

namespace glimmer {
namespace {

class SoftBox {
 public:
  /// `half_size` is measured at a distance of 1. The light fades out over the outer share `feather` of that.
  SoftBox(Vec3 direction, Vec2 half_size, Vec3 radiance, float feather = 0.0f)
      : axes_(camera_axes({.eye = Vec3(0.0f), .target = direction})),
        half_size_(half_size),
        edge_(glm::max(feather * half_size, 0.025f)),
        radiance_(radiance) {}

  Vec3 radiance(Vec3 direction) const {
    const Vec2 offset = abs(Vec2(dot(direction, axes_.right), dot(direction, axes_.up))) /
                        max(dot(direction, axes_.forward), 1e-3f);
    if (offset.x > half_size_.x || offset.y > half_size_.y) return Vec3(0.0f);
    const Vec2 inside = 1.0f - smoothstep(half_size_ - edge_, half_size_, offset);
    return radiance_ * inside.x * inside.y;
  }

 private:
  CameraAxes axes_;
  Vec2 half_size_;
  Vec2 edge_;
  Vec3 radiance_;
};

/// A flat face mirrors only a few degrees of the room, and looks like paint if those are even. So the walls
/// and the floor are hung with light and dark cloth, in soft slanting folds that have a mean of 1.
float drapery(Vec3 direction) {
  constexpr float kFolds = 7.0f;
  const float around = std::atan2(direction.x, direction.z);
  const float folds = std::sin(kFolds * around + 9.0f * direction.y + 1.5f * std::sin(2.0f * around));
  return 1.0f + 0.6f * folds * (1.0f - square(square(direction.y)));
}

/// The walls grow lighter upward and toward the camera's side by the share `gradient`.
FloatImage paint_room(Vec3 walls, float gradient, std::initializer_list<SoftBox> boxes) {
  return paint_map({1024, 512}, [&](Vec3 direction) {
    Vec3 radiance = walls * drapery(direction) * (1.0f + gradient * (direction.y + max(direction.z, 0.0f)));
    for (const SoftBox& box : boxes) radiance += box.radiance(direction);
    return radiance;
  });
}

}  // namespace

FloatImage make_studio_image() {
  return paint_room(Vec3(0.36f), 0.2f,
                    {{{-0.62f, 0.6f, 0.5f}, {0.42f, 0.34f}, Vec3(4.6f), 0.25f},
                     {{0.85f, 0.25f, 0.46f}, {0.28f, 0.45f}, Vec3(1.5f), 0.25f},
                     {{0.0f, 0.95f, -0.2f}, {0.55f, 0.25f}, Vec3(2.4f), 0.25f},
                     {{-0.62f, 0.42f, -0.66f}, {0.55f, 0.3f}, Vec3(1.3f), 1.0f}});
}

FloatImage make_dark_studio_image() {
  return paint_room({0.17f, 0.17f, 0.19f}, 0.6f,
                    {{{-0.72f, 0.62f, 0.42f}, {0.34f, 0.26f}, {8.6f, 7.8f, 6.8f}},
                     {{0.92f, 0.34f, 0.12f}, {0.10f, 0.42f}, {5.0f, 6.0f, 7.6f}},
                     {{0.1f, 0.95f, -0.25f}, {0.5f, 0.12f}, {3.6f, 3.6f, 3.6f}}});
}

}  // namespace glimmer
