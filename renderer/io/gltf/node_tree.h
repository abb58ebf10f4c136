#pragma once

#include "glimmer/io/gltf/document.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/animation.h"

namespace glimmer::gltf {

/// Normalises a quaternion. One of zero length becomes the identity.
Quaternion unit_rotation(Vec4 numbers);

/// The translation, rotation and scale of a node that has no matrix.
NodeAnimation rest_values(const JsonView& node);

/// All of a file's nodes, known to form a forest.
struct NodeTree {
  struct Entry {
    JsonView json;
    uint32_t parent = kNone;
    std::vector<uint32_t> children;
    PreciseTransform to_parent;
    PreciseTransform to_world;
    std::shared_ptr<const NodeAnimation> animation;  ///< Set by read_animations.
  };

  std::vector<Entry> nodes;
  std::vector<uint32_t> roots;

  explicit NodeTree(const Document& document);

  /// `tops` and all below them, depth first.
  std::vector<uint32_t> walk(std::span<const uint32_t> tops) const;
};

}  // namespace glimmer::gltf
