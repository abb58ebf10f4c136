// The slab test of a node's eight boxes: one formula, laid out for each processor.
//
// Distances are in units of the ray's length and are clamped to [0, 1], which a GPU does for free, in place
// of comparing them with both ends of the ray. A box is met if its near distance is strictly below its far
// one; a box wholly before or beyond the ray, whose distances all clamp alike, is so missed.
#pragma once

#include "glimmer/accel/bvh/trace/intrinsics.h"
#include "glimmer/accel/bvh/wide_node.h"

namespace glimmer {

/// A plane at coordinate q is at the distance start + q * step. The two starts differ by the safety margin.
struct Slabs {
  Vec3 step;
  Vec3 near_start;
  Vec3 far_start;
};

// nvcc's pass for the host takes this branch too. It runs none of it, and CUDA 12.0 cannot read the other.
#ifdef __CUDACC__

/// The lower or the upper planes in a word of WideNode::planes, as the selector of a byte permutation.
struct PlaneSide {
  PlaneSide() = default;
  GLIMMER_HD explicit PlaneSide(bool upper) : selector(upper ? 0x5351u : 0x5250u) {}

  uint32_t selector;
};

using NearSides = std::array<PlaneSide, 3>;

/// The planes of two slots, each as the upper half of a float.
GLIMMER_HD UVec3 pick_planes(const WideNode& node, uint32_t slot, const NearSides& sides, bool far) {
  UVec3 pairs;
  GLIMMER_UNROLL
  for (int axis = 0; axis < 3; ++axis) {
    asm("prmt.b32 %0, %1, %2, %3;"
        : "=r"(pairs[axis])
        : "r"(node.planes[axis][slot]), "n"(kPlaneHighBytes),
          "r"(sides[axis].selector ^ (far ? 0x0101u : 0u)));
  }
  return pairs;
}

GLIMMER_HD bool overlaps(UVec3 near, UVec3 far, const Slabs& slabs) {
  const auto distance = [&](UVec3 planes, Vec3 start, int axis) {
    return saturate(multiply_add(float_from_bits(planes[axis]), slabs.step[axis], start[axis]));
  };
  const Vec3 from = slabs.near_start;
  const Vec3 to = slabs.far_start;
  return max3_nonnegative(distance(near, from, 0), distance(near, from, 1), distance(near, from, 2)) <
         min3_nonnegative(distance(far, to, 0), distance(far, to, 1), distance(far, to, 2));
}

GLIMMER_HD uint32_t overlapping_slots(const WideNode& node, const NearSides& sides, const Slabs& slabs) {
  uint32_t hits = 0;
  GLIMMER_UNROLL
  for (uint32_t slot = 0; slot < kSlotCount / 2; ++slot) {
    const UVec3 near = pick_planes(node, slot, sides, false);
    const UVec3 far = pick_planes(node, slot, sides, true);
    if (overlaps(near << 16u, far << 16u, slabs)) hits += slot_bits(slot);
    if (overlaps(near, far, slabs)) hits += slot_bits(slot + kSlotCount / 2);
  }
  return hits;
}

#else

/// The lower or the upper planes in a word of WideNode::planes, as the shift that brings them down.
struct PlaneSide {
  PlaneSide() = default;
  explicit PlaneSide(bool upper) : shift(upper ? 8 : 0) {}

  uint32_t shift;
};

using NearSides = std::array<PlaneSide, 3>;

/// The slot_bits() of the slots that the ray meets, four slots to a vector.
inline uint32_t overlapping_slots(const WideNode& node, const NearSides& sides, const Slabs& slabs) {
  using Words = uint32_t __attribute__((vector_size(16)));
  using Floats = float __attribute__((vector_size(16)));
  Words hits{};
  for (const uint32_t first : {0u, kSlotCount / 2}) {
    Floats near{};
    Floats far = near + 1.0f;
    for (int axis = 0; axis < 3; ++axis) {
      const auto distances = [&](uint32_t shift, float start) {
        const Words pairs =
            ((std::bit_cast<Words>(node.planes[axis]) >> shift) & 0x00FF00FFu) | kPlaneHighBytes;
        return std::bit_cast<Floats>(first == 0 ? pairs << 16 : pairs) * slabs.step[axis] + start;
      };
      const Floats entry = distances(sides[axis].shift, slabs.near_start[axis]);
      const Floats exit = distances(sides[axis].shift ^ 8u, slabs.far_start[axis]);
      near = entry > near ? entry : near;
      far = exit < far ? exit : far;
    }
    const Words bits{slot_bits(first), slot_bits(first + 1), slot_bits(first + 2), slot_bits(first + 3)};
    hits |= std::bit_cast<Words>(near < far) & bits;
  }
  return hits[0] | hits[1] | hits[2] | hits[3];
}

#endif

}  // namespace glimmer
