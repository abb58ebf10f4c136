// Real spherical harmonics, in the order and with the signs that splats are trained with.
#pragma once

#include <array>

#include "glimmer/math/half.h"

namespace glimmer {

inline constexpr uint32_t kHighestHarmonicDegree = 4;
inline constexpr float kConstantHarmonic = 0.28209479f;

GLIMMER_HD constexpr uint32_t harmonic_count(uint32_t degree) { return (degree + 1) * (degree + 1); }

/// The coefficients of one colour are halves: red, green and blue for each function in turn. This many pairs
/// hold them, with room for an even number of functions.
GLIMMER_HD constexpr uint32_t harmonic_pairs(uint32_t degree) {
  return 3 * ((harmonic_count(degree) + 1) / 2);
}

/// All up to the highest degree, and a zero to make their number even. `unit` must have unit length.
GLIMMER_HD std::array<float, harmonic_count(kHighestHarmonicDegree) + 1> harmonics_at(Vec3 unit) {
  const float x = unit.x;
  const float y = unit.y;
  const float z = unit.z;
  const float zz = z * z;
  // The real and imaginary parts of the powers of x + iy.
  const Vec2 second(x * x - y * y, 2.0f * x * y);
  const Vec2 third(x * second.x - y * second.y, x * second.y + y * second.x);
  const Vec2 fourth(x * third.x - y * third.y, x * third.y + y * third.x);
  return {kConstantHarmonic,
          -0.48860251f * y,
          0.48860251f * z,
          -0.48860251f * x,
          0.54627422f * second.y,
          -1.09254843f * y * z,
          0.31539157f * (3.0f * zz - 1.0f),
          -1.09254843f * x * z,
          0.54627422f * second.x,
          -0.59004359f * third.y,
          1.44530572f * second.y * z,
          -0.45704580f * y * (5.0f * zz - 1.0f),
          0.37317633f * z * (5.0f * zz - 3.0f),
          -0.45704580f * x * (5.0f * zz - 1.0f),
          1.44530572f * second.x * z,
          -0.59004359f * third.x,
          0.62583574f * fourth.y,
          -1.77013077f * third.y * z,
          0.47308735f * second.y * (7.0f * zz - 1.0f),
          -0.66904654f * y * z * (7.0f * zz - 3.0f),
          0.10578555f * (zz * (35.0f * zz - 30.0f) + 3.0f),
          -0.66904654f * x * z * (7.0f * zz - 3.0f),
          0.47308735f * second.x * (7.0f * zz - 1.0f),
          -1.77013077f * third.x * z,
          0.62583574f * fourth.x,
          0.0f};
}

GLIMMER_HD Vec3 sum_harmonics(const HalfPair* pairs, uint32_t degree, Vec3 unit) {
  const auto functions = harmonics_at(unit);
  Vec3 total(0.0f);
  GLIMMER_UNROLL
  for (uint32_t first = 0; first < functions.size(); first += 2, pairs += 3) {
    if (first >= harmonic_count(degree)) break;
    const Vec2 shared = pairs[1].unpacked();
    total += functions[first] * Vec3(pairs[0].unpacked(), shared.x) +
             functions[first + 1] * Vec3(shared.y, pairs[2].unpacked());
  }
  return total;
}

}  // namespace glimmer
