// Rotations as unit quaternions.
#pragma once

#include "glimmer/math/transform.h"

namespace glimmer {

/// x, y and z are the axis times the sine of half the angle, and w is its cosine, as in glTF.
using Quaternion = Vec4;

GLIMMER_HD Mat3 to_matrix(Quaternion q) {
  const Vec3 twice = 2.0f * Vec3(q);
  const Vec3 squares = twice * Vec3(q);
  const Vec3 mixed(twice.y * q.z, twice.z * q.x, twice.x * q.y);
  const Vec3 skew = twice * q.w;
  return {Vec3(1.0f - squares.y - squares.z, mixed.z + skew.z, mixed.y - skew.y),
          Vec3(mixed.z - skew.z, 1.0f - squares.z - squares.x, mixed.x + skew.x),
          Vec3(mixed.y + skew.y, mixed.x - skew.x, 1.0f - squares.x - squares.y)};
}

/// `m` must be a rotation.
inline Quaternion to_quaternion(const Mat3& m) {
  // Each candidate is the quaternion times four times one of its components. The largest is the most exact.
  const Vec3 sums(m[1][2] + m[2][1], m[2][0] + m[0][2], m[0][1] + m[1][0]);
  const Vec3 skew(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
  const float trace = m[0][0] + m[1][1] + m[2][2];
  const Vec3 own = 1.0f - trace + 2.0f * Vec3(m[0][0], m[1][1], m[2][2]);
  if (1.0f + trace >= max_component(own)) return normalize(Quaternion(skew, 1.0f + trace));
  if (own.x == max_component(own)) return normalize(Quaternion(own.x, sums.z, sums.y, skew.x));
  if (own.y == max_component(own)) return normalize(Quaternion(sums.z, own.y, sums.x, skew.y));
  return normalize(Quaternion(sums.y, sums.x, own.z, skew.z));
}

/// From the axis times the angle in radians.
GLIMMER_HD Quaternion from_rotation_vector(Vec3 turn) {
  const float angle = length(turn);
  return {angle > 0.0f ? turn * (std::sin(0.5f * angle) / angle) : Vec3(0.0f), std::cos(0.5f * angle)};
}

/// The axis times the angle in radians, the short way round.
inline Vec3 rotation_vector(Quaternion q) {
  const float sine = length(Vec3(q));
  if (sine == 0.0f) return Vec3(0.0f);
  return Vec3(q) * std::copysign(2.0f * std::atan2(sine, std::abs(q.w)) / sine, q.w);
}

/// Of the rotation from `a` to `b`, the short way round, in radians.
GLIMMER_HD float angle_between(Quaternion a, Quaternion b) {
  const float chord = length((dot(a, b) < 0.0f ? -b : b) - a);
  return 4.0f * std::asin(0.5f * chord);
}

/// Turns from `a` to `b` at a constant rate, the short way round.
GLIMMER_HD Quaternion slerp(Quaternion a, Quaternion b, float share) {
  constexpr float kShortChord = 0.3f;
  if (dot(a, b) < 0.0f) b = -b;
  // Rays blend two close keys at every instance. For those, series take the place of the trigonometry.
  if (const float chord_squared = dot(b - a, b - a); chord_squared < square(kShortChord)) {
    const float arc_squared =
        chord_squared * (1.0f + chord_squared * (1.0f / 12.0f + chord_squared * (1.0f / 90.0f)));
    const auto sine_over_arc = [arc_squared](float part) {
      const float squared = arc_squared * square(part);
      return part * (1.0f - squared * (1.0f / 6.0f - squared * (1.0f / 120.0f)));
    };
    return normalize(sine_over_arc(1.0f - share) * a + sine_over_arc(share) * b);
  }
  const float arc = 0.5f * angle_between(a, b);
  return normalize(std::sin((1.0f - share) * arc) * a + std::sin(share * arc) * b);
}

}  // namespace glimmer
