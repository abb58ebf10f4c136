#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// The answer to one ray. It is also the record of a hits file.
struct RayHit {
  float t = kInfinity;  ///< In units of the ray's direction; infinity for a miss.
  float u = 0.0f;       ///< On a triangle, the weights of its second and third vertex; on a shape, its UV.
  float v = 0.0f;
  Vec3 normal{0.0f};      ///< Geometric, in world space, of unit length, out of the surface's front.
  int32_t instance = -1;  ///< Counts the nodes that have geometry, in the scene's order; -1 for a miss.
  int32_t primitive = -1;

  bool operator==(const RayHit&) const = default;
};
static_assert(sizeof(RayHit) == 32);

}  // namespace glimmer
