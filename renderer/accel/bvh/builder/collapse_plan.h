// Which binary nodes to keep as wide ones: the dynamic programme of Ylitie, Karras and Laine (2017), which is
// optimal under the surface area heuristic.
#pragma once

#include "glimmer/accel/bvh/builder/binary_tree.h"
#include "glimmer/accel/bvh/wide_node.h"

namespace glimmer {

struct LeafPolicy {
  float cost;             ///< Of testing one leaf, where testing a node costs 1.
  uint32_t most_in_slot;  ///< Up to kMaxLeavesInSlot.
};

/// The cheapest ways to fit one binary subtree into 1 to 8 slots of a wide node.
struct alignas(32) CollapsePlan {
  std::array<float, kSlotCount - 1> costs;  ///< [n - 1]: in at most n slots.
  /// Three bits for each n: the left child's slots, or 0 if it stays in one slot.
  uint32_t left_shares : 24;
  uint32_t leaf_count : 7;  ///< Stops counting above kMaxLeavesInSlot.
  uint32_t is_node : 1;     ///< In one slot, it is a wide node rather than a list of leaves.

  GLIMMER_HD uint32_t left_share(uint32_t slots) const { return (left_shares >> (3 * (slots - 1))) & 7u; }
};

/// Plans are stored for inner nodes; a leaf's follows from its box.
struct CollapsePlans {
  BinaryTreeView tree;
  std::span<CollapsePlan> inner;
  LeafPolicy policy;

  GLIMMER_HD CollapsePlan operator[](uint32_t node) const {
    if (node < tree.first_leaf()) return inner[node];
    const float cost = policy.cost * tree.nodes[node].box.half_area();
    return {{cost, cost, cost, cost, cost, cost, cost}, 0, 1, 0};
  }
};

namespace kernels {

/// One thread for each leaf. Plans each inner node from the plans of its children.
struct PlanCollapse {
  CollapsePlans plans;
  std::span<uint32_t> arrivals;

  GLIMMER_HD void operator()(uint32_t leaf) const {
    plans.tree.climb(leaf, arrivals, [this](uint32_t index) {
      const BinaryNode node = plans.tree.nodes[index];
      plans.inner[index] = combine(plans[node.left], plans[node.right], node.box.half_area());
    });
  }

  struct Division {
    float cost;
    uint32_t left_share;
  };

  GLIMMER_HD static Division divide(const CollapsePlan& left, const CollapsePlan& right, uint32_t slots) {
    // Starting from an even division keeps the tree shallow where all costs are equal.
    Division best{left.costs[slots / 2 - 1] + right.costs[slots - slots / 2 - 1], slots / 2};
    GLIMMER_UNROLL
    for (uint32_t share = 1; share < slots; ++share) {
      const float cost = left.costs[share - 1] + right.costs[slots - share - 1];
      if (cost < best.cost) best = {cost, share};
    }
    return best;
  }

  GLIMMER_HD CollapsePlan combine(const CollapsePlan& left, const CollapsePlan& right, float area) const {
    const uint32_t leaf_count = min(uint32_t{left.leaf_count} + right.leaf_count, kMaxLeavesInSlot + 1);
    const Division as_node = divide(left, right, kSlotCount);
    const float node_cost = area + as_node.cost;
    const float list_cost = area * plans.policy.cost * static_cast<float>(leaf_count);
    const bool is_node = leaf_count > plans.policy.most_in_slot || node_cost < list_cost;

    CollapsePlan plan{{is_node ? node_cost : list_cost}};
    uint32_t left_shares = as_node.left_share << (3 * (kSlotCount - 1));
    GLIMMER_UNROLL
    for (uint32_t slots = 2; slots < kSlotCount; ++slots) {
      const Division division = divide(left, right, slots);
      plan.costs[slots - 1] = min(division.cost, plan.costs[0]);
      if (division.cost <= plan.costs[0]) left_shares |= division.left_share << (3 * (slots - 1));
    }
    plan.left_shares = left_shares;
    plan.leaf_count = leaf_count;
    plan.is_node = is_node;
    return plan;
  }
};

}  // namespace kernels
}  // namespace glimmer
