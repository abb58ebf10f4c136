#pragma once

#include "glimmer/math/frame.h"
#include "glimmer/math/sampling.h"
#include "glimmer/math/transform.h"

namespace glimmer {

/// A negative radius turns the surface inside out. Within a glass sphere, that makes a hollow.
struct Sphere {
  Vec3 center{0.0f};
  float radius = 1.0f;

  GLIMMER_HD Bounds bounds() const {
    const Vec3 reach(std::abs(radius));
    return padded({center, center}, reach + 2.0f * kRoundoff * (magnitudes(center) + reach));
  }

  GLIMMER_HD float area() const { return 4.0f * kPi * square(radius); }

  GLIMMER_HD Sphere moved(Vec3 offset) const { return {center + offset, radius}; }
  /// With its surface moved along its normals.
  GLIMMER_HD Sphere grown(float distance) const { return {center, radius + distance}; }

  /// The first t >= t_min at which the line meets the surface, or infinity.
  GLIMMER_HD float intersect(Vec3 origin, Vec3 direction, float t_min) const {
    // Measuring from the line's closest approach avoids the cancellation in the textbook discriminant.
    const Vec3 offset = origin - center;
    const float inverse_speed_squared = 1.0f / length_squared(direction);
    const float t_closest = -dot(offset, direction) * inverse_speed_squared;
    const float half_chord_squared = square(radius) - length_squared(offset + t_closest * direction);
    if (!(half_chord_squared > 0.0f)) return kInfinity;

    const float t_half_chord = std::sqrt(half_chord_squared * inverse_speed_squared);
    const float t_large = t_closest + std::copysign(t_half_chord, t_closest);
    const float t_small = (length_squared(offset) - square(radius)) * inverse_speed_squared / t_large;
    const float t_first = min(t_small, t_large);
    const float t_second = max(t_small, t_large);
    if (t_first >= t_min) return t_first;
    return t_second >= t_min ? t_second : kInfinity;
  }

  /// The point of the surface that is nearest to `point`.
  GLIMMER_HD Vec3 project(Vec3 point) const { return center + radius * normal(point); }

  GLIMMER_HD Vec3 normal(Vec3 point) const {
    return std::copysign(1.0f, radius) * normalize_or(point - center, {0, 1, 0});
  }

  /// Longitude, and latitude from the top.
  GLIMMER_HD Vec2 uv(Vec3 point) const {
    const Vec3 n = normalize_or(point - center, {0, 1, 0});
    return {0.5f + std::atan2(n.x, n.z) / (2.0f * kPi), std::acos(clamp(n.y, -1.0f, 1.0f)) / kPi};
  }

  /// The direction in which u grows.
  GLIMMER_HD Vec3 tangent(Vec3 point) const { return {point.z - center.z, 0.0f, center.x - point.x}; }

  /// A point for lighting `viewer`: from outside, uniform over the solid angle that the sphere fills.
  GLIMMER_HD Vec3 sample(Vec3 viewer, Vec2 u) const {
    const float sin2_max = sin2_of_outline(viewer);
    if (sin2_max >= kNearSurface) return center + radius * sample_spherical_cap(u, 2.0f);

    const Vec3 ray = sample_spherical_cap(u, cap_height(sin2_max));
    const Vec2 sideways = Vec2(ray) / std::sqrt(sin2_max);
    const float depth = safe_sqrt(1.0f - dot(sideways, sideways));
    // The normal where that ray lands, from the law of sines, in a frame whose z points at the viewer.
    const float cos_normal = dot(sideways, Vec2(ray)) + ray.z * depth;
    const Vec3 local(sideways * ray.z - Vec2(ray) * depth, cos_normal);
    return center + std::abs(radius) * frame_about(normalize(viewer - center)).to_world(local);
  }

  /// The density, by area, with which sample() gives `point`, a point that `viewer` can see.
  GLIMMER_HD float pdf(Vec3 viewer, Vec3 point) const {
    const float sin2_max = sin2_of_outline(viewer);
    if (sin2_max >= kNearSurface) return 1.0f / area();
    const Vec3 to_viewer = viewer - point;
    const float cosine = std::abs(dot(normal(point), normalize(to_viewer)));
    return cosine / (length_squared(to_viewer) * 2.0f * kPi * cap_height(sin2_max));
  }

 private:
  static constexpr float kNearSurface = 0.9999f;

  GLIMMER_HD float sin2_of_outline(Vec3 viewer) const {
    return square(radius) / length_squared(viewer - center);
  }

  /// 1 - cos, in a form that stays accurate for small angles.
  GLIMMER_HD static float cap_height(float sin2) { return sin2 / (1.0f + std::sqrt(1.0f - sin2)); }
};

/// A box that holds the transformed ball, rounding included.
GLIMMER_HD Bounds transform_bounds(const Transform& transform, const Sphere& ball) {
  const Mat3 rows = glm::transpose(transform.linear);
  const Vec3 growth(length(rows[0]), length(rows[1]), length(rows[2]));
  return padded(transform_bounds(transform, Bounds{ball.center, ball.center}),
                (1.0f + 64.0f * kRoundoff) * std::abs(ball.radius) * growth);
}

}  // namespace glimmer
