#include "glimmer/shading/lights/studio.h"

#include "glimmer/scene/camera.h"
#include "glimmer/shading/lights/environment_map.h"

namespace glimmer {
namespace {

class SoftBox {
 public:
  /// `half_size` is measured at a distance of 1.
  SoftBox(Vec3 direction, Vec2 half_size, Vec3 radiance)
      : axes_(camera_axes({.eye = Vec3(0.0f), .target = direction})),
        half_size_(half_size),
        radiance_(radiance) {}

  Vec3 radiance(Vec3 direction) const {
    constexpr float kEdge = 0.025f;
    const Vec2 offset = abs(Vec2(dot(direction, axes_.right), dot(direction, axes_.up))) /
                        max(dot(direction, axes_.forward), 1e-3f);
    if (offset.x > half_size_.x || offset.y > half_size_.y) return Vec3(0.0f);
    const Vec2 inside = 1.0f - smoothstep(half_size_ - kEdge, half_size_, offset);
    return radiance_ * inside.x * inside.y;
  }

 private:
  CameraAxes axes_;
  Vec2 half_size_;
  Vec3 radiance_;
};

/// The walls grow lighter upward and toward the camera's side by the share `gradient`.
FloatImage paint_room(Vec3 walls, float gradient, std::initializer_list<SoftBox> boxes) {
  return paint_map({1024, 512}, [&](Vec3 direction) {
    Vec3 radiance = walls * (1.0f + gradient * (direction.y + max(direction.z, 0.0f)));
    for (const SoftBox& box : boxes) radiance += box.radiance(direction);
    return radiance;
  });
}

}  // namespace

FloatImage make_studio_image() {
  return paint_room(Vec3(0.5f), 0.2f,
                    {{{-0.62f, 0.55f, 0.56f}, {0.42f, 0.34f}, Vec3(3.4f)},
                     {{0.85f, 0.25f, 0.46f}, {0.28f, 0.45f}, Vec3(1.4f)},
                     {{0.0f, 0.95f, -0.3f}, {0.55f, 0.25f}, Vec3(1.6f)}});
}

FloatImage make_dark_studio_image() {
  return paint_room({0.17f, 0.17f, 0.19f}, 0.6f,
                    {{{-0.72f, 0.62f, 0.42f}, {0.34f, 0.26f}, {8.6f, 7.8f, 6.8f}},
                     {{0.92f, 0.34f, 0.12f}, {0.10f, 0.42f}, {5.0f, 6.0f, 7.6f}},
                     {{0.1f, 0.95f, -0.25f}, {0.5f, 0.12f}, {3.6f, 3.6f, 3.6f}}});
}

}  // namespace glimmer
