#pragma once

#include "glimmer/math/voxels.h"

namespace glimmer {

/// Where a ray meets a primitive. The instance is kept apart, so that this is one 16-byte store.
struct alignas(16) Hit {
  float t = kInfinity;
  Vec2 weights{0.0f};  ///< Of a triangle's second and third vertex; zero for a shape.
  uint32_t primitive = kNone;
};

// A hit on a voxel has no use for a triangle's weights, so they name the cell that it lies on. Each holds 24
// bits, which a float does exactly.

inline constexpr int32_t kCellBias = 1 << 15;

GLIMMER_HD Hit voxel_hit(float t, VoxelFace face, IVec3 cell) {
  const IVec3 c = cell + kCellBias;
  return {t, Vec2(c.x << 8 | c.z >> 8, c.y << 8 | (c.z & 0xFF)), face.primitive()};
}

GLIMMER_HD IVec3 cell_of(const Hit& hit) {
  const glm::ivec2 bits(hit.weights);
  return IVec3(bits.x >> 8, bits.y >> 8, (bits.x & 0xFF) << 8 | (bits.y & 0xFF)) - kCellBias;
}

}  // namespace glimmer
