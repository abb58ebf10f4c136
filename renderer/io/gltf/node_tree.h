#pragma once

#include "glimmer/io/gltf/pointers.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/animation.h"

namespace glimmer::gltf {

/// Normalises a quaternion. One of zero length becomes the identity.
Quaternion unit_rotation(Vec4 numbers);

/// The translation, rotation and scale of a node that has no matrix.
NodeAnimation rest_values(const JsonView& node);

/// By KHR_node_visibility, while nothing plays.
inline bool is_visible(const JsonView& node) {
  return extension_of(node, "KHR_node_visibility")["visible"].boolean(true);
}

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
  PointerTracks pointers;  ///< What else is animated. It is set by read_animations.

  explicit NodeTree(const Document& document);

  /// `tops` and all below them, depth first.
  std::vector<uint32_t> walk(std::span<const uint32_t> tops) const;
};

}  // namespace glimmer::gltf
