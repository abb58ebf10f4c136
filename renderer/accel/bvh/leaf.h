// What the trees hold: primitives at the bottom level, instances at the top.
#pragma once

#include "glimmer/accel/bvh/wide_node.h"
#include "glimmer/geometry/instance.h"
#include "glimmer/geometry/motion.h"
#include "glimmer/math/shapes/shape.h"
#include "glimmer/math/triangle.h"

namespace glimmer {

struct VoxelTreeView;

// A hit on that side counts only if the ray's filter agrees. A triangle's sides go by its winding in the
// leaf.
inline constexpr uint32_t kFilterFrontFlag = 1u;
inline constexpr uint32_t kFilterBackFlag = 2u;
inline constexpr uint32_t kFilterFlags = kFilterFrontFlag | kFilterBackFlag;
inline constexpr uint32_t kShapeFlag = 4u;
// An InstanceLeaf with one of these leads to a tree whose leaves are all of that kind.
inline constexpr uint32_t kPointsFlag = 8u;
inline constexpr uint32_t kSplatsFlag = 16u;

static_assert(static_cast<uint32_t>(Filtering::Backs) == kFilterBackFlag &&
              static_cast<uint32_t>(Filtering::All) == kFilterFlags);

/// A triangle or an analytic shape. A triangle is stored by axis, not by vertex, so that a ray can load the
/// axes in the order that its watertight test needs, with no shuffling.
struct Leaf {
  struct alignas(16) Row {
    Vec3 values;  ///< One coordinate of vertices a, b and c.
    uint32_t tag;
  };
  static constexpr uint32_t kPrimitiveRow = 0;
  static constexpr uint32_t kInstanceRow = 1;
  static constexpr uint32_t kFlagsRow = 2;

  std::array<Row, 3> rows;

  GLIMMER_HD static Leaf from(const Triangle& t) {
    return {{{{{t.a.x, t.b.x, t.c.x}, 0}, {{t.a.y, t.b.y, t.c.y}, 0}, {{t.a.z, t.b.z, t.c.z}, 0}}}};
  }

  GLIMMER_HD static Leaf from(const Shape& shape) {
    const auto& p = shape.parameters;
    const auto kind = static_cast<float>(shape.kind);
    return {{{{{p[0], p[1], p[2]}, 0}, {{p[3], p[4], p[5]}, 0}, {{p[6], p[7], kind}, kShapeFlag}}}};
  }

  /// A splat is never merged, so its opacity takes the instance's place.
  GLIMMER_HD static Leaf from(Vec3 center, const Gaussian& splat, uint32_t primitive) {
    return {{{{center, primitive}, {splat.diagonal, float_bits(splat.opacity)}, {splat.upper, 0}}}};
  }

  GLIMMER_HD Gaussian gaussian() const {
    return {rows[1].values, rows[2].values, float_from_bits(rows[1].tag)};
  }

  GLIMMER_HD bool is_shape() const { return (rows[kFlagsRow].tag & kShapeFlag) != 0; }

  GLIMMER_HD Triangle triangle() const {
    const Vec3 x = rows[0].values;
    const Vec3 y = rows[1].values;
    const Vec3 z = rows[2].values;
    return {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}};
  }

  GLIMMER_HD Shape shape() const {
    const Vec3 p = rows[0].values;
    const Vec3 q = rows[1].values;
    const Vec3 r = rows[2].values;
    return {static_cast<uint32_t>(r.z), {p.x, p.y, p.z, q.x, q.y, q.z, r.x, r.y}};
  }

  /// Empty if any coordinate is not finite.
  GLIMMER_HD Bounds bounds() const {
    if (!is_finite(rows[0].values + rows[1].values + rows[2].values)) return {};
    return is_shape() ? shape_bounds(shape()) : triangle().bounds();
  }

  /// No ray hits it afterwards.
  GLIMMER_HD void erase() { rows[0].values = Vec3(std::numeric_limits<float>::quiet_NaN()); }
};
static_assert(sizeof(Leaf) == 48);

/// The leaves of a point cloud, in fours. As a Leaf each, they would take more than twice the memory.
struct alignas(16) PointLeaves {
  static constexpr uint32_t kCount = 4;

  struct alignas(16) Ball : Sphere {};
  std::array<Ball, kCount> balls;
  std::array<uint32_t, kCount> primitives;
};
static_assert(sizeof(PointLeaves) == 80);

struct TreeView {
  const WideNode* nodes = nullptr;  ///< The root comes first. Null if the tree is empty.
  const Leaf* leaves = nullptr;

  // An InstanceLeaf has no room for a third pointer, so voxels stand in for the leaves of a tree without
  // nodes.
  static TreeView of(const VoxelTreeView* voxels) { return {nullptr, reinterpret_cast<const Leaf*>(voxels)}; }
  static TreeView of(const WideNode* nodes, const PointLeaves* points) {
    return {nodes, reinterpret_cast<const Leaf*>(points)};
  }
  GLIMMER_HD const PointLeaves* points() const { return reinterpret_cast<const PointLeaves*>(leaves); }
  GLIMMER_HD const VoxelTreeView* voxels() const {
    return nodes ? nullptr : reinterpret_cast<const VoxelTreeView*>(leaves);
  }
};

struct alignas(16) InstanceLeaf {
  Mat3 to_local;  ///< Applied after subtracting `origin`, which keeps far-off instances precise.
  Vec3 origin;
  TreeView tree;
  uint32_t instance;  ///< kNone for the merged tree, which is in world space and whose leaves have their own.
  uint32_t flags;
  KeyRange keys;  ///< If it has any, they replace `to_local` and `origin`.
};
static_assert(sizeof(InstanceLeaf) == 80);

}  // namespace glimmer
