// What a ray has still to visit. A node's children are consecutive, and so are its leaves, so one index and
// some bits name any set of them.
#pragma once

#include "glimmer/accel/bvh/wide_node.h"

namespace glimmer {

/// Some of one node's children. It is also what a traversal's stack holds.
struct alignas(8) NodeGroup {
  uint32_t first;
  uint32_t bits;  ///< The lowest byte has the slots to visit, the next all slots that are nodes.

  /// A tree's first node, as if it were the only child of another.
  GLIMMER_HD static NodeGroup root() { return {0, 0x0101u}; }

  /// `hits` is from NodeTest::intersect().
  GLIMMER_HD static NodeGroup of(const WideNode& node, uint32_t hits) {
    return {node.first_child, (node.contents << kSlotCount) | (hits & kChildBits)};
  }

  GLIMMER_HD uint32_t waiting() const { return bits & kChildBits; }

  /// Crosses a waiting slot off, and returns the index of its node.
  GLIMMER_HD uint32_t take(uint32_t slot) {
    const uint32_t slot_bit = 1u << slot;
    const uint32_t index = first + count_bits((bits >> kSlotCount) & (slot_bit - 1));
    bits ^= slot_bit;
    return index;
  }
};

/// Each level of either tree leaves at most one group behind, and entering an instance one more.
inline constexpr uint32_t kStackCapacity = 2 * kMaxTreeDepth + 1;

/// Some of one node's leaves, as bits of WideNode::contents.
struct LeafGroup {
  uint32_t first = 0;
  uint32_t all = 0;
  uint32_t waiting = 0;

  GLIMMER_HD static LeafGroup of(const WideNode& node, uint32_t hits) {
    return {node.first_leaf, node.contents & ~kChildBits, hits & ~kChildBits};
  }

  /// Crosses the lowest waiting leaf off, and returns its index.
  GLIMMER_HD uint32_t take() {
    const uint32_t below = waiting - 1;
    const uint32_t index = first + count_bits(all & below & ~waiting);
    waiting &= below;
    return index;
  }

  /// For the stack. Only at the top level, where a slot has one leaf at most, so that both sets fit one word.
  GLIMMER_HD NodeGroup packed() const { return {first, waiting | all << 1}; }

  GLIMMER_HD static LeafGroup unpack(NodeGroup packed) {
    constexpr uint32_t kFirstLeafBits = 0x24924900u;
    return {packed.first, (packed.bits >> 1) & kFirstLeafBits, packed.bits & kFirstLeafBits};
  }
};

}  // namespace glimmer
