#pragma once

#include "glimmer/io/gltf/document.h"

namespace glimmer::gltf {

/// `rotation` is a quaternion with its real part last.
Transform compose(Vec3 translation, Vec4 rotation, Vec3 scale);

/// All of a file's nodes, known to form a forest.
struct NodeTree {
  struct Entry {
    Json json;
    uint32_t parent = kNone;
    std::vector<uint32_t> children;
    Transform to_parent;
    Transform to_world;
  };

  std::vector<Entry> nodes;
  std::vector<uint32_t> roots;

  explicit NodeTree(const Document& document);

  /// `tops` and all below them, depth first.
  std::vector<uint32_t> walk(std::span<const uint32_t> tops) const;
};

}  // namespace glimmer::gltf
