// Turns a binary tree into a wide one, a level at a time.
#pragma once

#include <optional>

#include "glimmer/accel/builder/collapse_plan.h"

namespace glimmer {

/// A wide tree whose leaves are still only numbers.
struct Hierarchy {
  Buffer<WideNode> nodes;
  Buffer<uint32_t> items;  ///< For each leaf, what its Reference named.
  Bounds bounds;
  uint32_t depth = 0;
};

/// Gives nothing if the result would be deeper than kMaxTreeDepth.
std::optional<Hierarchy> collapse(const Device& device, const BinaryTree& tree, LeafPolicy policy);

namespace kernels {

struct CollapseCounts {
  uint32_t nodes;
  uint32_t leaves;
};

/// Writes the wide nodes of one level, and queues their children as the next.
struct EmitWideNodes {
  CollapsePlans plans;
  std::span<uint32_t> sources;  ///< For each wide node, the binary node that it stands for.
  uint32_t level_begin;
  std::span<WideNode> level;
  std::span<uint32_t> items;
  CollapseCounts* counts;

  struct Children {
    std::array<uint32_t, kSlotCount> nodes;
    uint32_t count = 0;
    uint32_t node_bits = 0;  ///< Those that become wide nodes.
    uint32_t leaf_count = 0;
  };

  /// The binary node in each slot, or kNone.
  using Slots = std::array<uint32_t, kSlotCount>;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t source = sources[level_begin + index];
    const Bounds bounds = plans.tree.nodes[source].box;
    const Children children = gather(source);
    uint32_t node_slots = 0;
    const Slots slots = arrange(children, bounds.center(), node_slots);

    NodeEncoder encoder(bounds);
    WideNode& node = encoder.node();
    uint32_t next_child = node.first_child = atomic_add(counts->nodes, count_bits(node_slots));
    uint32_t next_leaf = node.first_leaf = atomic_add(counts->leaves, children.leaf_count);
    node.contents = node_slots;
    GLIMMER_UNROLL
    for (uint32_t slot = 0; slot < kSlotCount; ++slot) {
      if (slots[slot] == kNone) continue;
      const BinaryNode child = plans.tree.nodes[slots[slot]];
      encoder.set_box(slot, child.box);
      if (node_slots & (1u << slot)) {
        sources[next_child++] = slots[slot];
      } else {
        const uint32_t count = list_items(child, next_leaf);
        node.contents |= leaf_bits(slot, count);
        next_leaf += count;
      }
    }
    level[index] = node;
  }

  /// Follows the plans down from `source` to the subtrees that get one slot each.
  GLIMMER_HD Children gather(uint32_t source) const {
    Children children;
    std::array<uint32_t, kSlotCount> budgets;
    children.nodes[0] = source;
    budgets[0] = kSlotCount;
    children.count = 1;
    for (uint32_t i = 0; i < children.count;) {
      const CollapsePlan plan = plans[children.nodes[i]];
      const uint32_t left_share = plan.left_share(budgets[i]);
      if (left_share == 0) {
        children.node_bits |= uint32_t{plan.is_node} << i++;
        children.leaf_count += plan.is_node ? 0 : plan.leaf_count;
        continue;
      }
      const BinaryNode& node = plans.tree.nodes[children.nodes[i]];
      children.nodes[children.count] = node.right;
      budgets[children.count++] = budgets[i] - left_share;
      children.nodes[i] = node.left;
      budgets[i] = left_share;
    }
    return children;
  }

  /// Gives each child node the free slot whose corner it lies most toward, most decided first. Leaves are
  /// tested in any order, so they take what is left.
  GLIMMER_HD Slots arrange(const Children& children, Vec3 center, uint32_t& node_slots) const {
    std::array<Vec3, kSlotCount> offsets;
    for (uint32_t i = 0; i < children.count; ++i) {
      offsets[i] = plans.tree.nodes[children.nodes[i]].box.center() - center;
    }
    Slots slots{kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone};
    for (uint32_t waiting = children.node_bits; waiting != 0;) {
      const Seat seat = best_seat(offsets, waiting, node_slots);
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

  GLIMMER_HD static Seat best_seat(const std::array<Vec3, kSlotCount>& offsets, uint32_t waiting,
                                   uint32_t taken) {
    Seat best{highest_bit(waiting), highest_bit(~taken & kChildBits)};
    float best_lean = -kInfinity;
    for (; waiting != 0; waiting ^= 1u << highest_bit(waiting)) {
      const Vec3 v = offsets[highest_bit(waiting)];
      GLIMMER_UNROLL
      for (uint32_t slot = 0; slot < kSlotCount; ++slot) {
        const float lean = (slot & 1u ? v.x : -v.x) + (slot & 2u ? v.y : -v.y) + (slot & 4u ? v.z : -v.z);
        if ((taken & (1u << slot)) || !(lean > best_lean)) continue;
        best_lean = lean;
        best = {highest_bit(waiting), slot};
      }
    }
    return best;
  }

  /// Writes the items of a subtree that has up to three, and returns how many there were.
  GLIMMER_HD uint32_t list_items(BinaryNode node, uint32_t first) const {
    uint32_t count = 0;
    while (!node.is_leaf()) {
      const bool left_is_leaf = node.left >= plans.tree.first_leaf();  // So small a node has a leaf child.
      items[first + count++] = plans.tree.nodes[left_is_leaf ? node.left : node.right].right;
      node = plans.tree.nodes[left_is_leaf ? node.right : node.left];
    }
    items[first + count] = node.right;
    return count + 1;
  }
};

}  // namespace kernels
}  // namespace glimmer
