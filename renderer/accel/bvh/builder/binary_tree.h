// The binary tree that a build goes through on its way to a wide one.
#pragma once

#include "glimmer/device/atomic.h"
#include "glimmer/device/buffer.h"
#include "glimmer/math/bounds.h"

namespace glimmer {

/// A box around all or part of an item, which is a primitive or an instance. An empty one is left out.
struct alignas(32) Reference {
  Bounds box;
  uint32_t item = 0;
  uint32_t unused =
      0;  ///< nvcc would store a padded record a byte at a time, and load the padding unwritten.
};
static_assert(sizeof(Reference) == sizeof(Bounds) + 2 * sizeof(uint32_t));

struct alignas(32) BinaryNode {
  Bounds box;
  uint32_t left = kNone;   ///< kNone in a leaf...
  uint32_t right = kNone;  ///< ...where this is its item.

  GLIMMER_HD bool is_leaf() const { return left == kNone; }
};

/// Over n leaves: n - 1 inner nodes, and then the leaves.
struct BinaryTreeView {
  std::span<BinaryNode> nodes;
  std::span<uint32_t> parents;  ///< kNone for the root.

  GLIMMER_HD uint32_t first_leaf() const { return static_cast<uint32_t>(nodes.size() / 2); }

  GLIMMER_HD uint32_t sibling(uint32_t node, uint32_t parent) const {
    return nodes[parent].left ^ nodes[parent].right ^ node;
  }

  /// Run for every leaf, this calls visit(node) once for each inner node, after both of its children: of the
  /// two threads that come up to a node, the later goes on. `arrivals` starts as kNone for each inner node.
  template <class Visit>
  GLIMMER_HD void climb(uint32_t leaf, std::span<uint32_t> arrivals, Visit visit) const {
    for (uint32_t node = parents[first_leaf() + leaf]; node != kNone; node = parents[node]) {
      if (atomic_hand_over(arrivals[node], 0) == kNone) return;
      visit(node);
    }
  }
};

struct BinaryTree {
  Buffer<BinaryNode> nodes;
  Buffer<uint32_t> parents;
  Buffer<uint32_t> root;  ///< One index.
  Bounds bounds;

  uint32_t leaf_count() const { return static_cast<uint32_t>((nodes.size() + 1) / 2); }
  BinaryTreeView view() const { return {nodes.span(), parents.span()}; }
};

/// The `arrivals` for a climb.
inline Buffer<uint32_t> no_arrivals(const Device& device, size_t inner_nodes) {
  Buffer<uint32_t> arrivals(device, inner_nodes);
  arrivals.fill_bytes(0xFF);
  return arrivals;
}

}  // namespace glimmer
