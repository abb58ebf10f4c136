// Whole builds, from primitives or instances to a tree that can be traced. All of the work is on the device.
#pragma once

#include <stop_token>

#include "glimmer/accel/bvh/builder/top_level.h"
#include "glimmer/accel/tracer.h"

namespace glimmer {

enum class BuildQuality : uint8_t {
  Fast,
  Refined,  ///< Takes far longer to build, and is faster to trace. The hits are the same.
};

template <class LeafType>
struct TreeOf {
  Buffer<WideNode> nodes;
  Buffer<LeafType> leaves;
  Bounds bounds;

  size_t node_and_leaf_bytes() const { return nodes.bytes() + leaves.bytes(); }
};

struct Tree : TreeOf<Leaf> {
  Buffer<PointLeaves> points;  ///< A point cloud has these in place of `leaves`.

  size_t bytes() const { return node_and_leaf_bytes() + points.bytes(); }
  TreeView view() const {
    return points.empty() ? TreeView{nodes.data(), leaves.data()} : TreeView::of(nodes.data(), points.data());
  }
};

using TopLevel = TreeOf<InstanceLeaf>;

/// `parts` is in host memory, and a scan must be the only one. A stop cuts refinement short, and still gives
/// a whole tree.
Tree build_tree(const Device& device, std::span<const TreePart> parts, BuildQuality quality,
                const std::stop_token& stop = {});

/// A tree over the merged tree and the instances that are listed. `trees` has one for each geometry.
TopLevel build_top_level(const Device& device, const TracerScene& scene, std::span<const uint8_t> is_listed,
                         std::span<const Tree> trees, const Tree& merged, BuildQuality quality);

}  // namespace glimmer
