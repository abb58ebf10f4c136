// The fast build: sort along a space-filling curve, and read the hierarchy off the sorted keys in one pass
// (Apetrei, "Fast and Simple Agglomerative LBVH Construction", 2014).
#pragma once

#include "glimmer/accel/bvh/builder/binary_tree.h"

namespace glimmer {

enum class Splits : uint8_t {
  Spatial,
  /// Halves the sorted references at each level, so that n of them are at most log2(n) deep, rounded up.
  Balanced,
};

BinaryTree build_binary_tree(const Device& device, std::span<const Reference> references, Splits splits);

/// The box around all references.
Bounds bound_references(const Device& device, std::span<const Reference> references);

namespace kernels {

/// Each output bounds a run of inputs.
struct MergeBoxes {
  static constexpr uint32_t kRun = 32;
  std::span<const Reference> inputs;
  std::span<Reference> outputs;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t end = min((index + 1) * kRun, static_cast<uint32_t>(inputs.size()));
    Reference merged;
    for (uint32_t input = index * kRun; input < end; ++input) {
      const Reference reference = inputs[input];
      if (!reference.box.empty()) merged.box = merge(merged.box, reference.box);
    }
    outputs[index] = merged;
  }
};

/// What the host needs to know of the references, in one read.
struct ReferenceSummary {
  Bounds bounds;
  uint32_t empty_count = 0;
};

struct ComputeMortonKeys {
  static constexpr int kBitsPerAxis = 21;
  static constexpr int kKeyBits = 3 * kBitsPerAxis + 1;

  std::span<const Reference> references;
  const Reference* all;
  std::span<uint64_t> keys;
  std::span<uint32_t> order;
  ReferenceSummary* summary;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Bounds box = references[index].box;
    const Bounds bounds = all->box;
    if (index == 0) summary->bounds = bounds;
    order[index] = index;
    if (box.empty()) {
      keys[index] = uint64_t{1} << (kKeyBits - 1);  // Sorts last, to be cut off.
      atomic_add(summary->empty_count, 1);
      return;
    }
    // The grid's cells are cubes, so that a long scene is split along its length first.
    const Vec3 position = (box.center() - bounds.lower) / max_component(bounds.size());
    keys[index] = spread(position.x) << 2 | spread(position.y) << 1 | spread(position.z);
  }

  /// The binary digits of a fraction, with two zeros between each and the next.
  GLIMMER_HD static uint64_t spread(float fraction) {
    uint64_t bits = static_cast<uint32_t>(clamp(fraction, 0.0f, kBelowOne) * (1u << kBitsPerAxis));
    bits = (bits | bits << 32) & 0x001F00000000FFFFu;
    bits = (bits | bits << 16) & 0x001F0000FF0000FFu;
    bits = (bits | bits << 8) & 0x100F00F00F00F00Fu;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3u;
    return (bits | bits << 2) & 0x1249249249249249u;
  }
};

/// Inner node i splits the sorted leaves between i and i + 1. A range of leaves joins the neighbour from
/// which its keys differ least.
struct LinkSortedLeaves {
  std::span<const Reference> references;
  std::span<const uint64_t> keys;
  std::span<const uint32_t> order;
  BinaryTreeView tree;
  std::span<uint32_t> arrivals;
  uint32_t* root;

  GLIMMER_HD void operator()(uint32_t leaf) const {
    const uint32_t last_leaf = tree.first_leaf();
    const Reference reference = references[order[leaf]];
    Bounds box = reference.box;
    uint32_t node = tree.first_leaf() + leaf;
    tree.nodes[node] = {box, kNone, reference.item};

    uint32_t first = leaf;
    uint32_t last = leaf;
    while (first != 0 || last != last_leaf) {
      const bool is_left = first == 0 || (last != last_leaf && is_closer(last, first - 1));
      const uint32_t parent = is_left ? last : first - 1;
      (is_left ? tree.nodes[parent].left : tree.nodes[parent].right) = node;
      tree.parents[node] = parent;
      const uint32_t far_end = atomic_hand_over(arrivals[parent], is_left ? first : last);
      if (far_end == kNone) return;
      (is_left ? last : first) = far_end;
      box = merge(box, tree.nodes[tree.sibling(node, parent)].box);
      tree.nodes[parent].box = box;
      node = parent;
    }
    tree.parents[node] = kNone;
    *root = node;
  }

  /// Whether the keys around split `a` differ less than those around `b`. Equal keys are told apart by
  /// position, which makes a balanced tree of them.
  GLIMMER_HD bool is_closer(uint32_t a, uint32_t b) const {
    const uint64_t across_a = keys[a] ^ keys[a + 1];
    const uint64_t across_b = keys[b] ^ keys[b + 1];
    return across_a != across_b ? across_a < across_b : (a ^ (a + 1)) < (b ^ (b + 1));
  }
};

}  // namespace kernels
}  // namespace glimmer
