// The kernels that make a top level from instances, and keep the merged tree in step with them.
#pragma once

#include "glimmer/accel/bvh/builder/leaf_source.h"

namespace glimmer {

/// A leaf of the merged tree has the number of its piece above kFilterFlags and kShapeFlag.
inline constexpr uint32_t kPieceShift = 3;

struct BoundedTree {
  TreeView view;
  Bounds bounds;
  uint32_t flags = 0;                ///< What kind of leaves it has.
  Sphere ball{.radius = kInfinity};  ///< It holds the primitives too.
};

/// What a top level holds. Its items are the instances and then, as one more, the merged tree.
struct TopLevelSource {
  std::span<const Instance> instances;
  std::span<const uint8_t> is_listed;  ///< Whether each instance belongs in it.
  std::span<const BoundedTree> trees;  ///< One for each geometry, then the merged one.
  const Decomposed* keys;
};

namespace kernels {

struct BoundInstances {
  TopLevelSource source;
  std::span<Reference> references;

  GLIMMER_HD void operator()(uint32_t item) const { references[item] = make_reference(bounds(item), item); }

  GLIMMER_HD Bounds bounds(uint32_t item) const {
    if (item == source.instances.size()) return source.trees.back().bounds;
    const Instance& instance = source.instances[item];
    if (!source.is_listed[item] || !instance.has_inverse()) return {};
    const auto placed = [&](const auto& volume) {
      return instance.moves() ? swept_bounds(source.keys, instance.key_range(), volume)
                              : transform_bounds(instance.to_world, volume);
    };
    // A box that is turned needs a far larger one around it. A ball does not.
    const BoundedTree& tree = source.trees[instance.geometry];
    return is_finite(tree.ball.radius) ? overlap(placed(tree.bounds), placed(tree.ball))
                                       : placed(tree.bounds);
  }
};

struct WriteInstanceLeaves {
  TopLevelSource source;
  std::span<const uint32_t> items;
  std::span<InstanceLeaf> leaves;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t item = items[index];
    if (item == source.instances.size()) {
      leaves[index] = {Mat3(1.0f), Vec3(0.0f), source.trees.back().view, kNone, 0, {}};
      return;
    }
    const Instance& instance = source.instances[item];
    leaves[index] = {instance.to_local,
                     instance.to_world.translation,
                     source.trees[instance.geometry].view,
                     item,
                     static_cast<uint32_t>(instance.filtering) | source.trees[instance.geometry].flags,
                     instance.key_range()};
  }
};

/// Erases the leaves of vacant pieces, and writes anew those of pieces with another instance or other flags.
struct RetagMergedLeaves {
  std::span<const TreePart> pieces;
  std::span<Leaf> leaves;

  GLIMMER_HD void operator()(uint32_t index) const {
    Leaf& leaf = leaves[index];
    const uint32_t flags = leaf.rows[Leaf::kFlagsRow].tag & ~kShapeFlag;
    const TreePart& piece = pieces[flags >> kPieceShift];
    if (piece.instance == kNone) {
      leaf.erase();
      leaf.rows[Leaf::kInstanceRow].tag = kNone;
    } else if (piece.instance != leaf.rows[Leaf::kInstanceRow].tag || piece.flags != flags) {
      leaf = piece.leaf(leaf.rows[Leaf::kPrimitiveRow].tag);
    }
  }
};

}  // namespace kernels
}  // namespace glimmer
