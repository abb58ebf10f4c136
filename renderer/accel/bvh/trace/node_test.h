// A ray against the eight boxes of a node.
#pragma once

#include "glimmer/accel/bvh/trace/intrinsics.h"
#include "glimmer/accel/bvh/trace/slabs.h"

namespace glimmer {

/// A ray, prepared for testing nodes.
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
      near_side_[axis] = PlaneSide(backward);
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
    const Slabs slabs{node.cell() * rate, offset * rate - margin, offset * rate + margin};
    return overlapping_slots(node, near_side_, slabs) & node.contents;
  }

 private:
  Vec3 origin_;
  Vec3 inverse_direction_;
  NearSides near_side_;
};

}  // namespace glimmer
