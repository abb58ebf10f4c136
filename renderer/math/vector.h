// Vectors, constants and the small functions on them that glm lacks.
#pragma once

#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "glimmer/math/portable.h"

namespace glimmer {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using UVec3 = glm::uvec3;

inline constexpr float kPi = 3.14159265358979323846f;
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
/// The largest relative error of one rounded float operation. Error bounds are multiples of it.
inline constexpr float kRoundoff = 0x1p-24f;
inline constexpr float kBelowOne = 1.0f - kRoundoff;

GLIMMER_HD float square(float value) { return value * value; }
GLIMMER_HD float safe_sqrt(float value) { return std::sqrt(max(value, 0.0f)); }
GLIMMER_HD float clamp(float value, float low, float high) { return min(max(value, low), high); }
GLIMMER_HD bool is_finite(float value) { return std::abs(value) < kInfinity; }

GLIMMER_HD Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
GLIMMER_HD Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
GLIMMER_HD Vec3 magnitudes(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
GLIMMER_HD float max_component(Vec3 v) { return max(max(v.x, v.y), v.z); }
GLIMMER_HD float sum(Vec3 v) { return v.x + v.y + v.z; }
GLIMMER_HD float average(Vec3 v) { return sum(v) * (1.0f / 3.0f); }
GLIMMER_HD float length_squared(Vec3 v) { return dot(v, v); }
GLIMMER_HD bool is_finite(Vec3 v) { return is_finite(v.x) && is_finite(v.y) && is_finite(v.z); }

GLIMMER_HD uint32_t largest_axis(Vec3 v) {
  if (v.x >= v.y && v.x >= v.z) return 0;
  return v.y >= v.z ? 1 : 2;
}

/// v[axis] by selection. Indexing with a variable would move the vector from GPU registers to memory.
GLIMMER_HD float component(Vec3 v, uint32_t axis) {
  if (axis == 0) return v.x;
  return axis == 1 ? v.y : v.z;
}

GLIMMER_HD Vec3 with_component(Vec3 v, uint32_t axis, float value) {
  return {axis == 0 ? value : v.x, axis == 1 ? value : v.y, axis == 2 ? value : v.z};
}

/// The unit vector along `v`, or `fallback` if it has no direction. Safe where its square would underflow.
GLIMMER_HD Vec3 normalize_or(Vec3 v, Vec3 fallback) {
#ifndef __CUDA_ARCH__
  // A CPU waits for each division, and foresees this branch.
  if (const float squared = dot(v, v); squared > 1e-30f && squared < 1e30f)
    return v * (1.0f / std::sqrt(squared));
#endif
  const float largest = max_component(magnitudes(v));
  if (!(largest > 1e-36f && sum(magnitudes(v)) < 1e36f)) return fallback;
  v *= 1.0f / largest;
  return v * (1.0f / std::sqrt(dot(v, v)));
}

/// `v` or its opposite, whichever lies on the side that `side` points to.
GLIMMER_HD Vec3 facing(Vec3 v, Vec3 side) { return dot(v, side) < 0.0f ? -v : v; }

}  // namespace glimmer
