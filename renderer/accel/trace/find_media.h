// Instances that only bound a medium are leaves of the top level, but no ray that looks for a surface enters
// them. So they hide nothing, however they overlap or touch other things, and cost a path no bounce.
#pragma once

#include "glimmer/accel/trace/intrinsics.h"
#include "glimmer/accel/trace/traversal.h"

namespace glimmer {

struct FoundMedium {
  uint32_t instance = kNone;
  TreeView tree;
  bool is_last = true;  ///< No medium with a higher number is near the ray.
};

/// Of the media whose boxes a ray may meet, the one with the lowest number from `first` on. Taking them by
/// number makes a path's luck independent of the tree, and leaves no stack alive while a medium is crossed.
GLIMMER_HD FoundMedium find_medium(const BvhView& bvh, const Ray& ray, uint32_t first) {
  const NodeTest test(ray.origin, ray.direction);
  const Vec3 farthest = magnitudes(Bounds{bvh.bounds.lower - ray.origin, bvh.bounds.upper - ray.origin});
  const float inverse_length = reciprocal(max(min(ray.t_max, sum(farthest)), 1e-20f));

  FoundMedium found;
  std::array<NodeGroup, kMaxTreeDepth + 1> stack;
  stack[0] = {0, 0x0101u};
  for (uint32_t depth = 1; depth > 0;) {
    NodeGroup& group = stack[depth - 1];
    const uint32_t slot_bit = 1u << highest_bit(group.bits & kChildBits);
    const WideNode node =
        load_constant(bvh.root.nodes + group.first + count_bits((group.bits >> kSlotCount) & (slot_bit - 1)));
    group.bits ^= slot_bit;
    if ((group.bits & kChildBits) == 0) --depth;

    const uint32_t hits = test.intersect(node, inverse_length);
    if (hits & kChildBits)
      stack[depth++] = {node.first_child, node.contents << kSlotCount | (hits & kChildBits)};
    for (uint32_t leaves = hits & ~kChildBits; leaves != 0; leaves &= leaves - 1) {
      const uint32_t earlier = node.contents & ~kChildBits & (leaves - 1) & ~leaves;
      const InstanceLeaf& leaf = bvh.instances[node.first_leaf + count_bits(earlier)];
      if (!(leaf.flags & kMediumFlag) || leaf.instance < first) continue;
      found.is_last = found.instance == kNone;
      if (leaf.instance < found.instance) found = {leaf.instance, leaf.tree, found.is_last};
    }
  }
  return found;
}

}  // namespace glimmer
