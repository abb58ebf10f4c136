// Searching a MediaBvh.
#pragma once

#include "glimmer/accel/bvh/bvh_view.h"
#include "glimmer/accel/bvh/trace/groups.h"
#include "glimmer/accel/bvh/trace/node_test.h"
#include "glimmer/math/ray.h"

namespace glimmer {

struct FoundMedium {
  uint32_t instance = kNone;
  TreeView tree;
  bool is_last = true;  ///< No medium with a higher number is near the ray.
};

/// Of the media whose boxes a ray may meet, the one with the lowest number from `first` on. Taking them by
/// number makes a path's random numbers independent of the tree, and leaves no stack alive while a medium is
/// crossed.
GLIMMER_HD FoundMedium find_medium(const MediaView& bvh, const Ray& ray, uint32_t first) {
  const NodeTest test(ray.origin, ray.direction);
  const Vec3 farthest = magnitudes(Bounds{bvh.bounds.lower - ray.origin, bvh.bounds.upper - ray.origin});
  const float inverse_length = reciprocal(max(min(ray.t_max, sum(farthest)), 1e-20f));

  FoundMedium found;
  std::array<NodeGroup, kMaxTreeDepth + 1> stack;
  stack[0] = NodeGroup::root();
  for (uint32_t depth = 1; depth > 0;) {
    NodeGroup& group = stack[depth - 1];
    const WideNode node = load_constant(bvh.nodes + group.take(highest_bit(group.waiting())));
    if (group.waiting() == 0) --depth;

    const uint32_t hits = test.intersect(node, inverse_length);
    if (hits & kChildBits) stack[depth++] = NodeGroup::of(node, hits);
    for (LeafGroup leaves = LeafGroup::of(node, hits); leaves.waiting != 0;) {
      const InstanceLeaf& leaf = bvh.leaves[leaves.take()];
      if (leaf.instance < first) continue;
      found.is_last = found.instance == kNone;
      if (leaf.instance < found.instance) found = {leaf.instance, leaf.tree, found.is_last};
    }
  }
  return found;
}

}  // namespace glimmer
