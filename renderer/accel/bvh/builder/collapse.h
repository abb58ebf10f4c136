// Turns a binary tree into a wide one, a level at a time.
#pragma once

#include <optional>

#include "glimmer/accel/bvh/builder/collapse_plan.h"

namespace glimmer {

/// A wide tree whose leaves are still only numbers.
struct Hierarchy {
  Buffer<WideNode> nodes;
  Buffer<uint32_t> items;  ///< For each leaf, what its Reference named.
  Bounds bounds;
};

/// Gives nothing if the result would be deeper than kMaxTreeDepth.
std::optional<Hierarchy> collapse(const Device& device, const BinaryTree& tree, LeafPolicy policy);

/// What tracing the collapsed tree would cost, by the surface area heuristic.
float collapsed_cost(const Device& device, const BinaryTree& tree, LeafPolicy policy);

namespace kernels {

struct CollapseCounts {
  /// How many wide nodes each level has. One past the deepest that is allowed must stay at zero.
  std::array<uint32_t, kMaxTreeDepth + 1> level_sizes;
  uint32_t leaves;
};

/// The binary node in each slot, or kNone.
using Slots = std::array<uint32_t, kSlotCount>;

/// A wide node before its boxes are encoded.
struct alignas(16) NodeLayout {
  Slots slots;
  uint32_t source;  ///< The binary node that it stands for, which its parent writes.
  uint32_t node_slots;
  uint32_t first_child;
  uint32_t first_leaf;
};

/// Fills the slots of one level's wide nodes, and queues their children as the next. Levels follow each
/// other, so this does only what the next one waits for.
struct LayOutLevel {
  CollapsePlans plans;
  std::span<NodeLayout> layouts;
  CollapseCounts* counts;
  uint32_t level;

  struct Children {
    std::array<uint32_t, kSlotCount> nodes;
    std::array<Vec3, kSlotCount> centers;
    uint32_t count = 0;
    uint32_t node_bits = 0;  ///< Those that become wide nodes.
    uint32_t leaf_count = 0;
  };

  GLIMMER_HD void operator()(uint32_t index) const {
    uint32_t level_begin = 0;
    for (uint32_t above = 0; above < level; ++above) level_begin += counts->level_sizes[above];
    NodeLayout layout{.source = layouts[level_begin + index].source};
    const Bounds bounds = plans.tree.nodes[layout.source].box;
    const Children children = gather(layout.source);
    layout.first_leaf = atomic_add(counts->leaves, children.leaf_count);
    layout.first_child = level_begin + counts->level_sizes[level] +
                         atomic_add(counts->level_sizes[level + 1], count_bits(children.node_bits));
    layout.slots = arrange(children, bounds, layout.node_slots);
    layouts[level_begin + index] = layout;

    uint32_t next_child = layout.first_child;
    GLIMMER_UNROLL
    for (uint32_t slot = 0; slot < kSlotCount; ++slot) {
      if (layout.node_slots & (1u << slot)) layouts[next_child++].source = layout.slots[slot];
    }
  }

  /// Follows the plans down from `source` to the subtrees that get one slot each.
  GLIMMER_HD Children gather(uint32_t source) const {
    Children children;
    std::array<uint32_t, kSlotCount> budgets;
    children.nodes[0] = source;
    budgets[0] = kSlotCount;
    children.count = 1;
    for (uint32_t i = 0; i < children.count;) {
      const BinaryNode node = plans.tree.nodes[children.nodes[i]];  // Early, to wait for both loads at once.
      const CollapsePlan plan = plans[children.nodes[i]];
      const uint32_t left_share = plan.left_share(budgets[i]);
      if (left_share == 0) {
        children.centers[i] = node.box.center();
        children.node_bits |= uint32_t{plan.is_node} << i++;
        children.leaf_count += plan.is_node ? 0 : plan.leaf_count;
        continue;
      }
      children.nodes[children.count] = node.right;
      budgets[children.count++] = budgets[i] - left_share;
      children.nodes[i] = node.left;
      budgets[i] = left_share;
    }
    return children;
  }

  /// Gives each child node the free slot whose corner it lies most toward, most decided first. Leaves are
  /// tested in any order, so they take what is left.
  GLIMMER_HD Slots arrange(const Children& children, const Bounds& bounds, uint32_t& node_slots) const {
    Slots slots{kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone};
    for (uint32_t waiting = children.node_bits; waiting != 0;) {
      const Seat seat = best_seat(children, bounds, waiting, node_slots);
      slots[seat.slot] = children.nodes[seat.child];
      node_slots |= 1u << seat.slot;
      waiting ^= 1u << seat.child;
    }
    uint32_t free_slots = ~node_slots & kChildBits;
    for (uint32_t i = 0; i < children.count; ++i) {
      if (children.node_bits & (1u << i)) continue;
      const uint32_t slot = highest_bit(free_slots);
      slots[slot] = children.nodes[i];
      free_slots ^= 1u << slot;
    }
    return slots;
  }

  struct Seat {
    uint32_t child;
    uint32_t slot;
  };

  /// Each candidate is one integer, its lean above its child and slot, so that the best is a plain maximum.
  GLIMMER_HD static Seat best_seat(const Children& children, const Bounds& bounds, uint32_t waiting,
                                   uint32_t taken) {
    constexpr uint32_t kSeatBits = 63;
    const float bias = sum(bounds.size());  // Keeps leans positive, where floats order like integers.
    uint32_t best = 0;
    for (; waiting != 0; waiting ^= 1u << highest_bit(waiting)) {
      const uint32_t child = highest_bit(waiting);
      const Vec3 v = children.centers[child] - bounds.center();
      GLIMMER_UNROLL
      for (uint32_t slot = 0; slot < kSlotCount; ++slot) {
        const float lean =
            bias + (slot & 1u ? v.x : -v.x) + (slot & 2u ? v.y : -v.y) + (slot & 4u ? v.z : -v.z);
        const uint32_t candidate = (float_bits(lean) & ~kSeatBits) | (child * kSlotCount + slot);
        best = max(best, taken & (1u << slot) ? 0u : candidate);
      }
    }
    return {(best & kSeatBits) / kSlotCount, best % kSlotCount};
  }
};

/// Quantises the boxes of each laid-out node, and lists the items of its leaves.
struct EncodeNodes {
  BinaryTreeView tree;
  std::span<const NodeLayout> layouts;
  std::span<WideNode> nodes;
  std::span<uint32_t> items;

  GLIMMER_HD void operator()(uint32_t index) const {
    const NodeLayout layout = layouts[index];
    NodeEncoder encoder(tree.nodes[layout.source].box);
    WideNode& node = encoder.node();
    node.contents = layout.node_slots;
    node.first_child = layout.first_child;
    uint32_t next_leaf = node.first_leaf = layout.first_leaf;
    GLIMMER_UNROLL
    for (uint32_t slot = 0; slot < kSlotCount; ++slot) {
      if (layout.slots[slot] == kNone) continue;
      const BinaryNode child = tree.nodes[layout.slots[slot]];
      encoder.set_box(slot, child.box);
      if (layout.node_slots & (1u << slot)) continue;
      const uint32_t count = list_items(child, next_leaf);
      node.contents |= leaf_bits(slot, count);
      next_leaf += count;
    }
    nodes[index] = node;
  }

  /// Writes the items of a subtree that has up to three, and returns how many there were.
  GLIMMER_HD uint32_t list_items(BinaryNode node, uint32_t first) const {
    uint32_t count = 0;
    while (!node.is_leaf()) {
      const bool left_is_leaf = node.left >= tree.first_leaf();  // So small a node has a leaf child.
      items[first + count++] = tree.nodes[left_is_leaf ? node.left : node.right].right;
      node = tree.nodes[left_is_leaf ? node.right : node.left];
    }
    items[first + count] = node.right;
    return count + 1;
  }
};

}  // namespace kernels
}  // namespace glimmer
