// A ray against the eight boxes of a node.
#pragma once

#include "glimmer/accel/trace/intrinsics.h"
#include "glimmer/accel/wide_node.h"

namespace glimmer {

/// Picks the planes on one side of two slots from a word of WideNode::planes, as the upper halves of floats.
class PlanePicker {
 public:
  PlanePicker() = default;

#ifdef __CUDA_ARCH__
  GLIMMER_HD explicit PlanePicker(bool upper) : code_(upper ? 0x5351u : 0x5250u) {}
  GLIMMER_HD PlanePicker opposite() const { return PlanePicker(code_ ^ 0x0101u); }
  GLIMMER_HD uint32_t pick(uint32_t word) const {
    uint32_t pair;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(pair) : "r"(word), "n"(kPlaneHighBytes), "r"(code_));
    return pair;
  }
#else
  GLIMMER_HD explicit PlanePicker(bool upper) : code_(upper ? 8 : 0) {}
  GLIMMER_HD PlanePicker opposite() const { return PlanePicker(code_ ^ 8u); }
  GLIMMER_HD uint32_t pick(uint32_t word) const { return ((word >> code_) & 0x00FF00FFu) | kPlaneHighBytes; }
#endif

 private:
  GLIMMER_HD explicit PlanePicker(uint32_t code) : code_(code) {}

  uint32_t code_;
};

/// A ray, prepared for testing nodes.
///
/// Distances are measured in units of the ray's length, so that clamping them to [0, 1], which a GPU does for
/// free, takes the place of comparing them with both ends of the ray.
class NodeTest {
 public:
  NodeTest() = default;

  GLIMMER_HD NodeTest(Vec3 origin, Vec3 direction) : origin_(origin) {
    // Tilting the ray by far less than the boxes' margin does away with zero components.
    const float least = 0x1p-30f * max_component(magnitudes(direction));
    GLIMMER_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const bool backward = direction[axis] < 0.0f;
      const float slowness = reciprocal(max(std::abs(direction[axis]), least));
      inverse_direction_[axis] = backward ? -slowness : slowness;
      near_side_[axis] = PlanePicker(backward);
    }
  }

  /// Bit a is set if the ray runs backward along axis a.
  GLIMMER_HD uint32_t octant() const {
    const Vec3 v = inverse_direction_;
    return (v.x < 0.0f ? 1u : 0u) | (v.y < 0.0f ? 2u : 0u) | (v.z < 0.0f ? 4u : 0u);
  }

  /// The bits of node.contents for the slots that the ray may meet before t = 1 / inverse_length.
  GLIMMER_HD uint32_t intersect(const WideNode& node, float inverse_length) const {
    const Vec3 rate = inverse_direction_ * inverse_length;
    const Vec3 offset = node.origin - origin_;
    const Vec3 margin = (kBoxMargin * sum(magnitudes(offset))) * magnitudes(rate);
    const Vec3 step = node.cell() * rate;
    const Vec3 near_start = offset * rate - margin;
    const Vec3 far_start = offset * rate + margin;

    uint32_t hits = 0;
    GLIMMER_UNROLL
    for (uint32_t slot = 0; slot < kSlotCount / 2; ++slot) {
      const UVec3 words(node.planes[0][slot], node.planes[1][slot], node.planes[2][slot]);
      const UVec3 near(near_side_[0].pick(words.x), near_side_[1].pick(words.y), near_side_[2].pick(words.z));
      const UVec3 far(near_side_[0].opposite().pick(words.x), near_side_[1].opposite().pick(words.y),
                      near_side_[2].opposite().pick(words.z));
      if (overlaps(distances(near << 16u, step, near_start), distances(far << 16u, step, far_start))) {
        hits += slot_bits(slot);
      }
      if (overlaps(distances(near, step, near_start), distances(far, step, far_start))) {
        hits += slot_bits(slot + kSlotCount / 2);
      }
    }
    return hits & node.contents;
  }

 private:
  GLIMMER_HD static Vec3 distances(UVec3 coordinates, Vec3 step, Vec3 start) {
    return {saturate(multiply_add(float_from_bits(coordinates.x), step.x, start.x)),
            saturate(multiply_add(float_from_bits(coordinates.y), step.y, start.y)),
            saturate(multiply_add(float_from_bits(coordinates.z), step.z, start.z))};
  }

  /// Strict, so that a box wholly before or beyond the ray, whose distances all clamp alike, is missed.
  GLIMMER_HD static bool overlaps(Vec3 near, Vec3 far) {
    return max3_nonnegative(near.x, near.y, near.z) < min3_nonnegative(far.x, far.y, far.z);
  }

  Vec3 origin_;
  Vec3 inverse_direction_;
  std::array<PlanePicker, 3> near_side_;
};

}  // namespace glimmer
