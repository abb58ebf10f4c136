// A splat of 3D Gaussian splatting (Kerbl et al. 2023), and what a ray finds in it.
#pragma once

#include "glimmer/math/bounds.h"
#include "glimmer/math/quaternion.h"

namespace glimmer {

/// Its centre is kept apart. Its shape is the upper triangular matrix that takes offsets from there to
/// standard deviations, which fits a tree's leaf beside the centre.
struct Gaussian {
  /// Where chance has no place, as in a depth map or a click, a ray stops at a splat that is this opaque.
  static constexpr float kSolidAlpha = 0.2f;
  /// As in viewers, it ends where it is this faint, or at three standard deviations.
  static constexpr float kLeastAlpha = 1.0f / 255.0f;
  static constexpr float kMostSquaredReach = 9.0f;

  Vec3 diagonal{1.0f};
  Vec3 upper{0.0f};  ///< The entries xy, xz and yz.
  float opacity = 0.0f;

  struct Crossing {
    float alpha = 0.0f;    ///< It is zero if the ray passes by.
    float peak = 0.0f;     ///< The t at which the ray is deepest in it.
    float nearest = 0.0f;  ///< The t at which the ray is nearest to its centre.
  };

  GLIMMER_HD Vec3 standardize(Vec3 v) const {
    return {diagonal.x * v.x + upper.x * v.y + upper.y * v.z, diagonal.y * v.y + upper.z * v.z,
            diagonal.z * v.z};
  }

  /// The standard deviation along each axis of space.
  GLIMMER_HD Vec3 spread() const {
    const Vec3 inverse = 1.0f / diagonal;
    const float xy = -upper.x * inverse.y;
    const float yz = -upper.z * inverse.z;
    const float xz = xy * yz - upper.y * inverse.z;
    return inverse * Vec3(std::sqrt(1.0f + square(xy) + square(xz)), std::sqrt(1.0f + square(yz)), 1.0f);
  }

  /// How far from its centre it shows. Its opacity must be over kLeastAlpha.
  GLIMMER_HD Vec3 extent() const {
    return std::sqrt(min(2.0f * std::log(opacity / kLeastAlpha), kMostSquaredReach)) * spread();
  }

  GLIMMER_HD Bounds bounds(Vec3 center) const {
    constexpr float kRounding = 1.001f;
    if (!(opacity > 1.001f * kLeastAlpha)) return {};
    return padded({center, center}, kRounding * extent() + 4.0f * kRoundoff * magnitudes(center));
  }

  /// `offset` is from the centre to the ray's origin. The direction may have any length.
  GLIMMER_HD Crossing cross(Vec3 offset, Vec3 direction) const {
    constexpr float kMostAlpha = 0.99f;
    // Starting from the nearest approach keeps the precision of a thin splat that is far away.
    const float nearest = -dot(offset, direction) / length_squared(direction);
    const Vec3 start = standardize(offset + nearest * direction);
    const Vec3 step = standardize(direction);
    const float slowness = 1.0f / length_squared(step);
    const float to_peak = -dot(start, step) * slowness;
    const float deviations = length_squared(start + to_peak * step);
    if (!(deviations < kMostSquaredReach)) return {};
    const float alpha = min(opacity * std::exp(-0.5f * deviations), kMostAlpha);
    return {alpha >= kLeastAlpha ? alpha : 0.0f, nearest + to_peak, nearest};
  }

  /// The t that decides which of two splats is in front. Splats were trained in the order of their centres,
  /// but a tree finds a hit only within its box. So it is as near to the centre as the box allows.
  GLIMMER_HD float order(const Crossing& crossing, Vec3 offset, Vec3 direction) const {
    const Vec3 reach = extent();
    const Vec3 peak = offset + crossing.peak * direction;
    const Vec3 way = (crossing.nearest - crossing.peak) * direction;
    float share = 1.0f;
    GLIMMER_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (way[axis] != 0.0f)
        share = min(share, (std::copysign(reach[axis], way[axis]) - peak[axis]) / way[axis]);
    }
    return crossing.peak + max(share, 0.0f) * (crossing.nearest - crossing.peak);
  }

  /// Of the plane in which rays along `direction` peak, toward their origin. For a flat splat it is its own.
  GLIMMER_HD Vec3 normal(Vec3 direction) const {
    const Vec3 v = normalize(standardize(direction));
    return -normalize(Vec3(diagonal.x * v.x, upper.x * v.x + diagonal.y * v.y,
                           upper.y * v.x + upper.z * v.y + diagonal.z * v.z));
  }
};

/// `deviations` are along the axes that `rotation` turns. Its opacity is zero if the numbers make no sense.
inline Gaussian make_gaussian(Vec3 deviations, Quaternion rotation, float opacity) {
  constexpr float kThinnest = 2e-4f;
  const float widest = max_component(deviations);
  if (!(widest > 1e-12f && widest < 1e12f && opacity > 0.0f && is_finite(sum(deviations) + length(rotation))))
    return {};
  const Mat3 axes = length(rotation) > 0.0f ? to_matrix(glm::normalize(rotation)) : Mat3(1.0f);
  // The columns of the matrix to standard deviations, which Gram-Schmidt makes triangular.
  const glm::dmat3 rows(transpose(axes));
  const glm::dvec3 widths(max(deviations, Vec3(kThinnest * widest)));
  const glm::dvec3 x = rows[0] / widths;
  const glm::dvec3 y = rows[1] / widths;
  const glm::dvec3 z = rows[2] / widths;
  const glm::dvec3 first = glm::normalize(x);
  const glm::dvec3 third = glm::normalize(glm::cross(x, y));
  const glm::dvec3 second = glm::cross(third, first);
  return {Vec3(glm::dot(x, first), glm::dot(y, second), glm::dot(z, third)),
          Vec3(glm::dot(y, first), glm::dot(z, first), glm::dot(z, second)), min(opacity, 1.0f)};
}

}  // namespace glimmer
