#pragma once

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "glimmer/math/bounds.h"

namespace glimmer {

using Mat3 = glm::mat3;

/// An affine map: point -> linear * point + translation.
struct Transform {
  Mat3 linear{1.0f};
  Vec3 translation{0.0f};

  bool operator==(const Transform&) const = default;
};

/// Applies `b`, then `a`.
GLIMMER_HD Transform operator*(const Transform& a, const Transform& b) {
  return {a.linear * b.linear, a.linear * b.translation + a.translation};
}

/// Rounds alike at every call site, so triangles that share a vertex still share it afterwards.
GLIMMER_HD Vec3 transform_point(const Transform& transform, Vec3 point) {
  const Mat3& m = transform.linear;
  Vec3 result;
  GLIMMER_UNROLL
  for (int row = 0; row < 3; ++row) {
    const float from_z = multiply_add(m[2][row], point.z, transform.translation[row]);
    result[row] = multiply_add(m[0][row], point.x, multiply_add(m[1][row], point.y, from_z));
  }
  return result;
}

/// |m| * v: how far an error of up to `v` in each coordinate can reach once `m` is applied.
GLIMMER_HD Vec3 transform_magnitudes(const Mat3& m, Vec3 v) {
  return magnitudes(m[0]) * v.x + magnitudes(m[1]) * v.y + magnitudes(m[2]) * v.z;
}

/// A box that holds the transformed box, rounding included.
GLIMMER_HD Bounds transform_bounds(const Transform& transform, const Bounds& box) {
  if (box.empty()) return box;
  const Vec3 center = transform_point(transform, box.center());
  const Vec3 reach = transform_magnitudes(transform.linear, 0.5f * box.size());
  const Vec3 scale =
      transform_magnitudes(transform.linear, magnitudes(box)) + magnitudes(transform.translation);
  return padded({center, center}, reach + 16.0f * kRoundoff * scale);
}

inline Transform translation(Vec3 offset) { return {Mat3(1.0f), offset}; }

inline Transform scaling(Vec3 factors) {
  return {Mat3(Vec3(factors.x, 0, 0), Vec3(0, factors.y, 0), Vec3(0, 0, factors.z)), Vec3(0.0f)};
}

/// Counter-clockwise when `axis` points at the viewer.
inline Transform rotation(Vec3 axis, float degrees) {
  const Vec3 unit = normalize(axis);
  const float cosine = std::cos(glm::radians(degrees));
  const float sine = std::sin(glm::radians(degrees));
  Mat3 m(1.0f);
  for (int column = 0; column < 3; ++column) {
    const Vec3 v = m[column];
    m[column] = v * cosine + cross(unit, v) * sine + unit * dot(unit, v) * (1.0f - cosine);
  }
  return {m, Vec3(0.0f)};
}

/// In double precision, so that each entry is correctly rounded. Not finite if `m` is singular.
GLIMMER_HD Mat3 precise_inverse(const Mat3& m) { return {glm::inverse(glm::dmat3(m))}; }

inline Transform inverse(const Transform& transform) {
  const Mat3 linear = precise_inverse(transform.linear);
  return {linear, -(linear * transform.translation)};
}

GLIMMER_HD bool is_finite(const Mat3& m) { return is_finite(m[0]) && is_finite(m[1]) && is_finite(m[2]); }

}  // namespace glimmer
