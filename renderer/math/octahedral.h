// The octahedral map between directions and the square [-1, 1]^2. It needs no trigonometry.
#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// Swaps the square's inner diamond, which holds the upper half of the sphere, with its corners.
GLIMMER_HD Vec2 fold_octahedron(Vec2 p) {
  return {std::copysign(1.0f - std::abs(p.y), p.x), std::copysign(1.0f - std::abs(p.x), p.y)};
}

/// The vector may have any length but zero.
GLIMMER_HD Vec2 to_octahedral(Vec3 v) {
  const Vec2 flat = Vec2(v) / sum(magnitudes(v));
  return v.z < 0.0f ? fold_octahedron(flat) : flat;
}

GLIMMER_HD Vec3 from_octahedral(Vec2 flat) {
  const float z = 1.0f - std::abs(flat.x) - std::abs(flat.y);
  return normalize(Vec3(z < 0.0f ? fold_octahedron(flat) : flat, z));
}

/// The density, by solid angle, of directions that are uniform on the square.
GLIMMER_HD float octahedral_density(Vec3 direction) {
  const float taxicab = sum(magnitudes(direction));
  return 0.25f / (taxicab * square(taxicab));
}

}  // namespace glimmer
