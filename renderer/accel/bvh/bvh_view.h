#pragma once

#include "glimmer/accel/bvh/leaf.h"

namespace glimmer {

/// What a scene needs of traversal. Each is compiled apart, so plain scenes pay for nothing that they lack.
enum class TraceVariant : uint8_t {
  Triangles,   ///< One tree of triangles.
  Primitives,  ///< One tree that may also hold shapes and filtered leaves.
  Instances,   ///< A top level over such trees.
  General,     ///< The same, with instances that may move, or be voxels or scans.
};

/// A scene's BVH as kernels see it.
struct BvhView {
  TraceVariant variant = TraceVariant::Triangles;

  TreeView root;                            ///< Has no leaves if it is a top level...
  const InstanceLeaf* instances = nullptr;  ///< ...whose leaves are these.
  Bounds bounds;
  const Decomposed* keys = nullptr;
};

/// A MediaBvh as kernels see it.
struct MediaView {
  const WideNode* nodes = nullptr;
  const InstanceLeaf* leaves = nullptr;
  Bounds bounds;

  GLIMMER_HD bool empty() const { return nodes == nullptr; }
};

}  // namespace glimmer
