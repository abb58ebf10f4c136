// Improves a tree by moving subtrees to where they add the least surface area, many at a time (Meister and
// Bittner, "Parallel Reinsertion for Bounding Volume Hierarchy Optimization", 2018).
#pragma once

#include <stop_token>

#include "glimmer/accel/bvh/builder/binary_tree.h"
#include "glimmer/math/hash.h"

namespace glimmer {

struct ReinsertionEffort {
  uint32_t rounds = 0;
  /// Nodes whose parent has less than this share of the root's area, times the number of leaves, stay put.
  float least_area = 0.0f;
};

/// The tree is valid whenever it stops.
void reinsert_subtrees(const Device& device, BinaryTree& tree, ReinsertionEffort effort,
                       const std::stop_token& stop);

namespace kernels {

/// A node's wish to become the sibling of `target`. It takes its parent along, as the node that joins them.
struct Move {
  uint32_t target = kNone;
  uint32_t pivot = kNone;  ///< The lowest ancestor of both.
  float gain = 0.0f;

  /// Orders the moves that want the same node: the greatest gain wins.
  GLIMMER_HD uint64_t claim(uint32_t node) const { return uint64_t{float_bits(gain)} << 32 | node; }

  /// The nodes whose links it changes.
  GLIMMER_HD std::array<uint32_t, 6> touched(const BinaryTreeView& tree, uint32_t node) const {
    const uint32_t parent = tree.parents[node];
    return {node, tree.sibling(node, parent), parent, tree.parents[parent], target, tree.parents[target]};
  }
};

/// Finds each node's best move, and claims the nodes that it would change.
struct FindMoves {
  BinaryTreeView tree;
  std::span<Move> moves;
  std::span<uint64_t> claims;
  uint32_t round;
  float least_area;

  GLIMMER_HD void operator()(uint32_t node) const {
    const Move move = takes_part(node) ? search(node) : Move{};
    moves[node] = move;
    if (move.target == kNone) return;
    for (const uint32_t touched : move.touched(tree, node)) atomic_max(claims[touched], move.claim(node));
  }

  /// The root and its children stay. Of the rest a random half tries, so that rivals do not block each other
  /// round after round.
  GLIMMER_HD bool takes_part(uint32_t node) const {
    const uint32_t parent = tree.parents[node];
    if (parent == kNone || tree.parents[parent] == kNone || (hash(round, node) & 1u)) return false;
    return tree.nodes[parent].box.half_area() > least_area;
  }

  /// Climbs to the root, adding up what the ancestors shrink by without the node, and searches each side
  /// branch.
  GLIMMER_HD Move search(uint32_t node) const {
    const Bounds box = tree.nodes[node].box;
    const uint32_t parent = tree.parents[node];
    float freed = tree.nodes[parent].box.half_area();
    Move best{.gain = 1e-4f * freed};  // Less than this may be rounding.
    Bounds remainder;
    for (uint32_t below = node, pivot = parent; pivot != kNone; below = pivot, pivot = tree.parents[pivot]) {
      const uint32_t branch = tree.sibling(below, pivot);
      search_branch(box, branch, pivot, freed, best);
      remainder = merge(remainder, tree.nodes[branch].box);
      if (pivot != parent) freed += tree.nodes[pivot].box.half_area() - remainder.half_area();
    }
    return best;
  }

  GLIMMER_HD void search_branch(const Bounds& box, uint32_t branch, uint32_t pivot, float freed,
                                Move& best) const {
    // The search is a heuristic, so where it would outgrow these limits it simply looks no further.
    constexpr uint32_t kStackSize = 24;
    constexpr uint32_t kMostSteps = 512;
    struct Candidate {
      uint32_t node;
      float freed;  ///< Less what the candidate's ancestors grow by.
    };
    std::array<Candidate, kStackSize> stack;
    stack[0] = {branch, freed};
    const float area = box.half_area();
    for (uint32_t size = 1, steps = 0; size > 0 && steps < kMostSteps; ++steps) {
      const Candidate candidate = stack[--size];
      const BinaryNode node = tree.nodes[candidate.node];
      const float gain = candidate.freed - merge(node.box, box).half_area();
      if (gain > best.gain) best = {candidate.node, pivot, gain};
      const float freed_below = gain + node.box.half_area();
      if (node.is_leaf() || freed_below - area <= best.gain || size + 2 > kStackSize) continue;
      stack[size++] = {node.left, freed_below};
      stack[size++] = {node.right, freed_below};
    }
  }
};

/// Drops the moves that lost a claim, and those into a subtree that may move away: two of those could form a
/// loop.
struct SettleMoves {
  BinaryTreeView tree;
  std::span<Move> moves;
  std::span<const uint64_t> claims;

  GLIMMER_HD void operator()(uint32_t node) const {
    if (moves[node].target != kNone && !may_proceed(node, moves[node])) moves[node].target = kNone;
  }

  GLIMMER_HD bool may_proceed(uint32_t node, const Move& move) const {
    for (const uint32_t touched : move.touched(tree, node)) {
      if (claims[touched] != move.claim(node)) return false;
    }
    for (uint32_t above = move.target; above != move.pivot; above = tree.parents[above]) {
      if (claims[above] != 0 && static_cast<uint32_t>(claims[above]) == above) return false;
    }
    return true;
  }
};

struct ApplyMoves {
  BinaryTreeView tree;
  std::span<const Move> moves;

  GLIMMER_HD void operator()(uint32_t node) const {
    const uint32_t target = moves[node].target;
    if (target == kNone) return;
    const uint32_t joint = tree.parents[node];
    replace(joint, tree.sibling(node, joint));
    replace(target, joint);
    tree.nodes[joint].left = node;
    tree.nodes[joint].right = target;
    tree.parents[target] = joint;
  }

  GLIMMER_HD void replace(uint32_t old_child, uint32_t new_child) const {
    const uint32_t parent = tree.parents[old_child];
    (tree.nodes[parent].left == old_child ? tree.nodes[parent].left : tree.nodes[parent].right) = new_child;
    tree.parents[new_child] = parent;
  }
};

struct RefitBoxes {
  BinaryTreeView tree;
  std::span<uint32_t> arrivals;

  GLIMMER_HD void operator()(uint32_t leaf) const {
    tree.climb(leaf, arrivals, [this](uint32_t index) {
      BinaryNode& node = tree.nodes[index];
      node.box = merge(tree.nodes[node.left].box, tree.nodes[node.right].box);
    });
  }
};

}  // namespace kernels
}  // namespace glimmer
