// Maps from uniform numbers in [0, 1) to other distributions. Directions are about +z.
#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// The point on the unit circle after `turns` full turns.
GLIMMER_HD Vec2 unit_circle(float turns) {
#ifdef __CUDA_ARCH__
  Vec2 point;
  sincospif(2.0f * turns, &point.y, &point.x);  // Has no slow path for large angles, which needs a stack.
  return point;
#else
  return {std::cos(2.0f * kPi * turns), std::sin(2.0f * kPi * turns)};
#endif
}

GLIMMER_HD Vec2 sample_disk(Vec2 u) { return std::sqrt(u.x) * unit_circle(u.y); }

GLIMMER_HD Vec3 sample_cosine_hemisphere(Vec2 u) { return {sample_disk(u), std::sqrt(1.0f - u.x)}; }

/// Uniform over the directions with z >= 1 - height. A height of 2 is the whole sphere.
GLIMMER_HD Vec3 sample_spherical_cap(Vec2 u, float height) {
  const float drop = u.x * height;
  return {safe_sqrt(drop * (2.0f - drop)) * unit_circle(u.y), 1.0f - drop};
}

/// The weights of a triangle's second and third vertex, uniform over its area (Heitz 2019).
GLIMMER_HD Vec2 sample_barycentrics(Vec2 u) {
  return u.y > u.x ? Vec2(0.5f * u.x, u.y - 0.5f * u.x) : Vec2(u.x - 0.5f * u.y, 0.5f * u.y);
}

/// On [-1, 1] with density 1 - |x|.
GLIMMER_HD float sample_tent(float u) {
  return u < 0.5f ? std::sqrt(2.0f * u) - 1.0f : 1.0f - std::sqrt(2.0f - 2.0f * u);
}

/// A round Gaussian of standard deviation `sigma`, cut off at `radius`.
GLIMMER_HD Vec2 sample_gaussian(Vec2 u, float sigma, float radius) {
  const float mass = 1.0f - std::exp(-0.5f * square(radius / sigma));
  return sigma * safe_sqrt(-2.0f * std::log(1.0f - u.x * mass)) * unit_circle(u.y);
}

/// The weight of a sample drawn with density `chosen` when `other` could have drawn it too (Veach 1997).
GLIMMER_HD float power_heuristic(float chosen, float other) {
  return other > 0.0f ? 1.0f / (1.0f + square(other / chosen)) : 1.0f;
}

}  // namespace glimmer
