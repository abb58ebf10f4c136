// Positions as files state them, which may need more digits than a float has. Only the host uses these.
#pragma once

#include <array>
#include <charconv>

#include "glimmer/math/transform.h"

namespace glimmer {

using DVec3 = glm::dvec3;

struct PreciseTransform {
  glm::dmat3 linear{1.0};
  DVec3 translation{0.0};

  bool operator==(const PreciseTransform&) const = default;
};

inline PreciseTransform widen(const Transform& transform) {
  return {glm::dmat3(transform.linear), DVec3(transform.translation)};
}

inline Transform narrow(const PreciseTransform& transform) {
  return {Mat3(transform.linear), Vec3(transform.translation)};
}

inline PreciseTransform precise_translation(DVec3 offset) { return {.translation = offset}; }

inline DVec3 transform_point(const PreciseTransform& transform, DVec3 point) {
  return transform.linear * point + transform.translation;
}

/// Applies `b`, then `a`.
inline PreciseTransform operator*(const PreciseTransform& a, const PreciseTransform& b) {
  return {a.linear * b.linear, transform_point(a, b.translation)};
}

inline PreciseTransform inverse(const PreciseTransform& transform) {
  const glm::dmat3 linear = glm::inverse(transform.linear);
  return {linear, -(linear * transform.translation)};
}

/// The shortest decimal that a float stands for: 0.1 for 0.1f, which is 0.100000001.
inline double as_decimal(float value) {
  std::array<char, 32> text{};
  double decimal = value;
  std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr, decimal);
  return decimal;
}

inline DVec3 as_decimal(Vec3 v) { return {as_decimal(v.x), as_decimal(v.y), as_decimal(v.z)}; }

}  // namespace glimmer
