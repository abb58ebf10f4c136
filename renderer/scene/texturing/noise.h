// The noises that procedures are made of. Their features are about 1 apart.
#pragma once

#include <array>

#include "glimmer/math/hash.h"

namespace glimmer {

/// The cell that holds a point. Far cells share a number, so that the conversion is always defined.
GLIMMER_HD UVec3 lattice_cell(Vec3 floored) {
  return {glm::ivec3(min(max(floored, Vec3(-1e9f)), Vec3(1e9f)))};
}

GLIMMER_HD uint32_t hash_cell(uint32_t x, uint32_t y, uint32_t z) {
  const uint32_t mixed = x * 0x8DA6B343u ^ y * 0xD8163841u ^ z * 0xCB1AB31Fu;
  return (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
}

GLIMMER_HD uint32_t hash_cell(UVec3 cell) { return hash_cell(cell.x, cell.y, cell.z); }

/// A number in (0, 1), from the byte of a hash that starts at this bit, plus `offset`. The byte is set into
/// the bits of a float just above 128, which takes a GPU one instruction where converting it takes three.
GLIMMER_HD float byte_as_share(uint32_t bits, int first, float offset = 0.0f) {
  constexpr uint32_t kHalfAStepAbove128 = 0x43000080u;
#ifdef __CUDA_ARCH__
  const uint32_t number = __byte_perm(bits, kHalfAStepAbove128, 0x7604 | first / 8 << 4);
#else
  const uint32_t number = kHalfAStepAbove128 | (bits >> first & 0xFFu) << 8;
#endif
  return float_from_bits(number) - (128.0f - offset);
}

GLIMMER_HD Vec3 to_unit_cube(uint32_t bits) {
  return {byte_as_share(bits, 24), byte_as_share(bits, 16), byte_as_share(bits, 8)};
}

// The loops below are written on scalars, which is what lets a CPU take several cells at once.

/// Perlin's gradient noise. It has a mean of 0, and seldom leaves [-1, 1].
GLIMMER_HD float gradient_noise(Vec3 point) {
  const Vec3 floored = floor(point);
  const UVec3 cell = lattice_cell(floored);
  const Vec3 within = point - floored;
  const Vec3 far = within * within * within * (within * (6.0f * within - 15.0f) + 10.0f);
  std::array<float, 8> values;
  GLIMMER_UNROLL
  for (int corner = 0; corner < 8; ++corner) {
    const int x = corner & 1;
    const int y = corner >> 1 & 1;
    const int z = corner >> 2;
    const uint32_t bits = hash_cell(cell.x + x, cell.y + y, cell.z + z);
    values[corner] = byte_as_share(bits, 24, -0.5f) * (within.x - static_cast<float>(x)) +
                     byte_as_share(bits, 16, -0.5f) * (within.y - static_cast<float>(y)) +
                     byte_as_share(bits, 8, -0.5f) * (within.z - static_cast<float>(z));
  }
  const auto column = [&](int corner) { return glm::mix(values[corner], values[corner + 4], far.z); };
  const auto row = [&](int corner) { return glm::mix(column(corner), column(corner + 2), far.y); };
  return 3.5f * glm::mix(row(0), row(1), far.x);
}

/// How much is left of a feature when it is averaged over this many times its size.
GLIMMER_HD float detail_left(float width) { return 1.0f - glm::smoothstep(0.4f, 1.2f, width); }

/// A turn that takes no axis near another, which hides the lattice on flat faces.
GLIMMER_HD Vec3 skewed(Vec3 p) {
  return {0.80f * p.y + 0.60f * p.z, -0.80f * p.x + 0.36f * p.y - 0.48f * p.z,
          -0.60f * p.x - 0.48f * p.y + 0.64f * p.z};
}

/// Octaves of noise, each twice as fine and `gain` times as strong as the last. Those that are finer than
/// `width` are left out.
GLIMMER_HD float fractal_noise(Vec3 point, float width, int octaves, float gain = 0.5f) {
  float total = 0.0f;
  float strength = 1.0f;
  for (int octave = 0; octave < octaves && detail_left(width) > 0.0f; ++octave) {
    point = skewed(point) + 0.37f;
    total += strength * detail_left(width) * gradient_noise(point);
    point *= 2.0f;
    width *= 2.0f;
    strength *= gain;
  }
  return total;
}

struct VoronoiCell {
  uint32_t id = 0;
  float to_border = 0.0f;  ///< How much further away the second nearest site is.
};

/// Worley's cellular noise, with one site in each cell of the lattice.
GLIMMER_HD VoronoiCell voronoi_cell(Vec3 point) {
  point = skewed(point);
  const Vec3 floored = floor(point);
  const UVec3 first = lattice_cell(floored) - 1u;
  const Vec3 within = point - floored + 1.0f;
  float nearest = 9.0f;
  float second = 9.0f;
  uint32_t id = 0;
  std::array<uint32_t, 28> ids;  // The last one only fills a vector.
  std::array<float, 28> distances;
  GLIMMER_UNROLL
  for (int place = 0; place < 28; ++place) {
    const int row = place * 11 >> 5;  // A third, for numbers this small.
    const int z = row * 11 >> 5;
    const int y = row - 3 * z;
    const int x = place - 3 * row;
    const uint32_t bits = hash_cell(first.x + x, first.y + y, first.z + z);
    ids[place] = bits;
    distances[place] = square(byte_as_share(bits, 24, static_cast<float>(x)) - within.x) +
                       square(byte_as_share(bits, 16, static_cast<float>(y)) - within.y) +
                       square(byte_as_share(bits, 8, static_cast<float>(z)) - within.z);
  }
  GLIMMER_UNROLL
  for (int place = 0; place < 27; ++place) {
    id = distances[place] < nearest ? ids[place] : id;
    second = min(second, max(nearest, distances[place]));
    nearest = min(nearest, distances[place]);
  }
  return {hash(id), std::sqrt(second) - std::sqrt(nearest)};
}

}  // namespace glimmer
