#pragma once

#include "glimmer/accel/bvh/builder/binary_tree.h"
#include "glimmer/accel/bvh/leaf.h"
#include "glimmer/geometry/instance.h"

namespace glimmer {

/// One of the PrimitiveSets that go into a tree. Shapes can only be translated.
struct TreePart {
  PrimitiveSet primitives;
  Transform transform;
  uint32_t instance = 0;
  uint32_t flags = 0;

  GLIMMER_HD Leaf leaf(uint32_t primitive) const {
    Leaf leaf = primitives.shapes.empty()
                    ? Leaf::from(transform_triangle(transform, primitives.triangle(primitive)))
                    : Leaf::from(visit_shape(primitives.shapes[primitive], [&](const auto& shape) {
                        return make_shape(shape.moved(transform.translation));
                      }));
    leaf.rows[Leaf::kPrimitiveRow].tag = primitive;
    leaf.rows[Leaf::kInstanceRow].tag = instance;
    leaf.rows[Leaf::kFlagsRow].tag |= flags;
    return leaf;
  }
};

/// The primitives of several parts as one numbered list of leaves.
struct LeafSource {
  std::span<const TreePart> parts;
  std::span<const uint32_t> starts;  ///< The number of each part's first primitive.
  uint32_t size = 0;

  GLIMMER_HD Leaf operator[](uint32_t item) const {
    const uint32_t part_index = find_part(item);
    return parts[part_index].leaf(item - starts[part_index]);
  }

  GLIMMER_HD uint32_t find_part(uint32_t item) const {
    uint32_t low = 0;
    for (auto high = static_cast<uint32_t>(starts.size()); high - low > 1;) {
      const uint32_t middle = (low + high) / 2;
      (starts[middle] <= item ? low : high) = middle;
    }
    return low;
  }
};

GLIMMER_HD Reference make_reference(const Bounds& box, uint32_t item) {
  return {is_within_reach(box) ? box : Bounds{}, item};
}

namespace kernels {

struct BoundLeaves {
  LeafSource source;
  std::span<Reference> references;

  GLIMMER_HD void operator()(uint32_t item) const {
    references[item] = make_reference(source[item].bounds(), item);
  }
};

struct WriteLeaves {
  LeafSource source;
  std::span<const uint32_t> items;
  std::span<Leaf> leaves;

  GLIMMER_HD void operator()(uint32_t index) const { leaves[index] = source[items[index]]; }
};

}  // namespace kernels
}  // namespace glimmer
