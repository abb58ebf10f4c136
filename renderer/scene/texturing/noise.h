// The noises that procedures are made of. Their features are about 1 apart.
#pragma once

#include "glimmer/math/hash.h"

namespace glimmer {

/// The cell that holds a point. Far cells share a number, so that the conversion is always defined.
GLIMMER_HD UVec3 lattice_cell(Vec3 floored) {
  return {glm::ivec3(min(max(floored, Vec3(-1e9f)), Vec3(1e9f)))};
}

GLIMMER_HD uint32_t hash_cell(UVec3 cell) {
  const uint32_t mixed = cell.x * 0x8DA6B343u ^ cell.y * 0xD8163841u ^ cell.z * 0xCB1AB31Fu;
  return (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
}

/// Three numbers in [0, 1), from the high bits of a hash.
GLIMMER_HD Vec3 to_unit_cube(uint32_t bits) {
  return Vec3(bits >> 24, bits >> 16 & 0xFFu, bits >> 8 & 0xFFu) * (1.0f / 256.0f) + (0.5f / 256.0f);
}

/// Perlin's gradient noise. It has a mean of 0, and seldom leaves [-1, 1].
GLIMMER_HD float gradient_noise(Vec3 point) {
  const Vec3 floored = floor(point);
  const UVec3 cell = lattice_cell(floored);
  const Vec3 within = point - floored;
  const Vec3 far = within * within * within * (within * (6.0f * within - 15.0f) + 10.0f);
  const auto corner = [&](uint32_t x, uint32_t y, uint32_t z) {
    return dot(to_unit_cube(hash_cell(cell + UVec3(x, y, z))) - 0.5f, within - Vec3(x, y, z));
  };
  const auto row = [&](uint32_t y, uint32_t z) { return glm::mix(corner(0, y, z), corner(1, y, z), far.x); };
  const auto layer = [&](uint32_t z) { return glm::mix(row(0, z), row(1, z), far.y); };
  return 3.5f * glm::mix(layer(0), layer(1), far.z);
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
  for (uint32_t z = 0; z < 3; ++z) {
    GLIMMER_UNROLL
    for (uint32_t place = 0; place < 9; ++place) {
      const UVec3 step(place % 3, place / 3, z);
      const uint32_t bits = hash_cell(first + step);
      const float squared = length_squared(Vec3(step) + to_unit_cube(bits) - within);
      id = squared < nearest ? bits : id;
      second = min(second, max(nearest, squared));
      nearest = min(nearest, squared);
    }
  }
  return {hash(id), std::sqrt(second) - std::sqrt(nearest)};
}

}  // namespace glimmer
