#pragma once

#include "glimmer/math/ray.h"
#include "glimmer/math/sampling.h"
#include "glimmer/scene/camera.h"

namespace glimmer {

/// A Camera, prepared for making rays. Points run from (0, 0) at the picture's top left to (1, 1).
class CameraRays {
 public:
  CameraRays() = default;
  CameraRays(const Camera& camera, float aspect)
      : eye_(camera.eye),
        axes_(camera_axes(camera)),
        half_size_(std::tan(0.5f * glm::radians(camera.fov)) * Vec2(aspect, 1.0f) *
                   (camera.orthographic ? distance(camera.eye, camera.target) : 1.0f)),
        center_(2.0f * half_size_.y * camera.shift),
        lens_radius_(camera.focus_distance > 0.0f ? 0.5f * camera.aperture : 0.0f),
        focus_distance_(camera.focus_distance),
        is_orthographic_(camera.orthographic) {}

  /// With `u_lens` zero, the ray is from the centre of the lens.
  GLIMMER_HD Ray ray(Vec2 point, Vec2 u_lens = Vec2(0.0f)) const {
    const Vec3 sideways = in_plane(center_ + half_size_ * Vec2(2.0f * point.x - 1.0f, 1.0f - 2.0f * point.y));
    Vec3 origin = is_orthographic_ ? eye_ + sideways : eye_;
    Vec3 direction = is_orthographic_ ? axes_.forward : axes_.forward + sideways;
    if (has_lens()) {
      const Vec3 on_lens = in_plane(lens_radius_ * sample_disk(u_lens));
      origin += on_lens;
      direction -= on_lens / focus_distance_;
    }
    return {.origin = origin, .direction = normalize(direction)};
  }

  GLIMMER_HD bool has_lens() const { return lens_radius_ > 0.0f; }

 private:
  GLIMMER_HD Vec3 in_plane(Vec2 v) const { return v.x * axes_.right + v.y * axes_.up; }

  Vec3 eye_{};
  CameraAxes axes_{};
  // Of the picture: at unit distance or, if the camera is orthographic, at any.
  Vec2 half_size_{};
  Vec2 center_{};
  float lens_radius_ = 0.0f;
  float focus_distance_ = 0.0f;
  bool is_orthographic_ = false;
};

}  // namespace glimmer
