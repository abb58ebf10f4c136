#pragma once

#include <optional>

#include "glimmer/math/image.h"
#include "glimmer/math/quaternion.h"
#include "glimmer/math/ray.h"
#include "glimmer/math/sampling.h"
#include "glimmer/scene/camera.h"

namespace glimmer {

/// A Camera, prepared for making rays. Points run from (0, 0) at the picture's top left to (1, 1).
class CameraRays {
 public:
  CameraRays() = default;
  /// The picture shows `crop` of a view that has this aspect.
  CameraRays(const Camera& camera, float aspect, const Region& crop = {})
      : eye_(camera.eye),
        axes_(camera_axes(camera)),
        half_size_(half_picture_height(camera, aspect) * Vec2(aspect * camera.pixel_aspect, 1.0f)),
        center_(2.0f * half_size_.y * camera.shift),
        lens_radius_(camera.focus_distance > 0.0f ? 0.5f * camera.aperture : 0.0f),
        focus_distance_(camera.focus_distance),
        near_clip_(camera.near_clip),
        is_orthographic_(camera.orthographic),
        moves_(camera.motion != CameraMotion{}),
        is_distorted_(!camera.distortion.is_none() && !camera.orthographic && !camera.panoramic),
        motion_(camera.motion),
        distortion_(camera.distortion) {
    if (camera.panoramic) become_panoramic(camera);
    center_ += half_size_ * Vec2(1.0f, -1.0f) * (crop.lower + crop.upper - 1.0f);
    half_size_ *= crop.size();
  }

  GLIMMER_HD bool moves() const { return moves_; }

  /// The camera once this share of the shutter's opening has passed. Otherwise it is as the shutter opens.
  GLIMMER_HD CameraRays at(float share) const {
    const Mat3 before(axes_.right, axes_.up, axes_.forward);
    const Mat3 after = before * to_matrix(from_rotation_vector(share * motion_.turn));
    const float growth = 1.0f + share * motion_.zoom;
    CameraRays moved = *this;
    moved.eye_ += before * (share * motion_.travel);
    moved.axes_ = {after[0], after[1], after[2]};
    moved.half_size_ *= growth;
    moved.center_ *= growth;
    return moved;
  }

  /// With `u_lens` zero, the ray is from the centre of the lens. Where a distorted lens shows nothing, its
  /// t_max is negative.
  GLIMMER_HD Ray ray(Vec2 point, Vec2 u_lens = Vec2(0.0f)) const {
    Vec2 across = center_ + half_size_ * Vec2(2.0f * point.x - 1.0f, 1.0f - 2.0f * point.y);
    if (is_distorted_) {
      const std::optional<Vec2> straight = distortion_.undistort(flipped(across));
      if (!straight) return {.origin = eye_, .t_min = 0.0f, .direction = axes_.forward, .t_max = -1.0f};
      across = flipped(*straight);
    }
    if (is_panoramic_) return {.origin = eye_, .t_min = near_clip_, .direction = at_angles(across)};
    const Vec3 sideways = in_plane(across);
    Vec3 origin = is_orthographic_ ? eye_ + sideways : eye_;
    Vec3 direction = is_orthographic_ ? axes_.forward : axes_.forward + sideways;
    if (has_lens()) {
      const Vec3 on_lens = in_plane(lens_radius_ * sample_disk(u_lens));
      origin += on_lens;
      direction -= on_lens / focus_distance_;
    }
    return {.origin = origin, .t_min = near_clip_ * length(direction), .direction = normalize(direction)};
  }

  /// Where the picture shows a position. Nothing if that is behind the camera.
  GLIMMER_HD std::optional<Vec2> project(Vec3 position) const {
    if (depth(position) <= 0.0f) return std::nullopt;
    return to_picture(to_view((position - eye_) / spread(position)));
  }

  /// The same for what lies infinitely far away.
  GLIMMER_HD std::optional<Vec2> project_direction(Vec3 direction) const {
    const Vec3 offset = to_view(direction);
    if (is_panoramic_) return to_picture(offset);
    if (is_orthographic_ || offset.z <= 0.0f) return std::nullopt;
    return to_picture(offset / offset.z);
  }

  /// A direction's parts to the right, up and forward.
  GLIMMER_HD Vec3 to_view(Vec3 v) const {
    return {dot(v, axes_.right), dot(v, axes_.up), dot(v, axes_.forward)};
  }

  /// Along the view direction or, in a panorama, along the ray.
  GLIMMER_HD float depth(Vec3 position) const {
    return is_panoramic_ ? distance(position, eye_) : dot(position - eye_, axes_.forward);
  }

  /// How far the ray through a point of the picture goes to reach a depth.
  GLIMMER_HD float distance_to_depth(Vec2 point, float depth) const {
    return is_panoramic_ ? depth : depth / dot(ray(point).direction, axes_.forward);
  }

  /// How much of the world the picture's height covers at a position.
  GLIMMER_HD float height_at(Vec3 position) const { return 2.0f * half_size_.y * spread(position); }

  /// The same at unit depth.
  GLIMMER_HD float unit_height() const { return 2.0f * half_size_.y; }

  GLIMMER_HD Vec3 eye() const { return eye_; }
  GLIMMER_HD bool is_orthographic() const { return is_orthographic_; }
  GLIMMER_HD bool has_lens() const { return lens_radius_ > 0.0f; }

 private:
  void become_panoramic(const Camera& camera) {
    const Vec3 up = normalize_or(camera.up, axes_.up);
    const Vec3 right = normalize_or(axes_.right - up * dot(up, axes_.right), axes_.right);
    axes_ = {right, up, camera.mirrored ? cross(right, up) : cross(up, right)};
    half_size_ = {kPi, 0.5f * kPi};
    center_ = Vec2(0.0f);
    lens_radius_ = motion_.zoom = 0.0f;
    is_orthographic_ = false;
    is_panoramic_ = true;
  }

  GLIMMER_HD std::optional<Vec2> to_picture(Vec3 offset) const {
    Vec2 seen = is_panoramic_ ? angles_of(offset) : Vec2(offset);
    if (is_distorted_) {
      const std::optional<Vec2> bent = distortion_.distort(flipped(seen));
      if (!bent) return std::nullopt;
      seen = flipped(*bent);
    }
    const Vec2 across = (seen - center_) / half_size_;
    return Vec2(0.5f + 0.5f * across.x, 0.5f - 0.5f * across.y);
  }

  GLIMMER_HD static Vec2 flipped(Vec2 point) { return {point.x, -point.y}; }

  /// The angles are a longitude and a latitude, in radians.
  GLIMMER_HD Vec3 at_angles(Vec2 angles) const {
    const Vec2 around = unit_circle(angles.x / (2.0f * kPi));
    const Vec2 rise = unit_circle(angles.y / (2.0f * kPi));
    return rise.x * (around.x * axes_.forward + around.y * axes_.right) + rise.y * axes_.up;
  }

  GLIMMER_HD static Vec2 angles_of(Vec3 view) {
    return {std::atan2(view.x, view.z), std::atan2(view.y, length(Vec2(view.x, view.z)))};
  }

  GLIMMER_HD Vec3 in_plane(Vec2 v) const { return v.x * axes_.right + v.y * axes_.up; }
  GLIMMER_HD float spread(Vec3 position) const { return is_orthographic_ ? 1.0f : depth(position); }

  Vec3 eye_{};
  CameraAxes axes_{};
  // Of the picture: at unit distance, at any if the camera is orthographic, and as angles in a panorama.
  Vec2 half_size_{};
  Vec2 center_{};
  float lens_radius_ = 0.0f;
  float focus_distance_ = 0.0f;
  float near_clip_ = 0.0f;
  bool is_orthographic_ = false;
  bool is_panoramic_ = false;
  bool moves_ = false;
  bool is_distorted_ = false;
  CameraMotion motion_;
  LensDistortion distortion_;
};

}  // namespace glimmer
