// Edits to the tree of nodes. Nodes may move to other indices, but keep their ids, and variants follow them.
// Geometries, materials and lights stay where they are, even if nothing uses them any more.
#pragma once

#include <span>

#include "glimmer/scene/scene.h"

namespace glimmer {

/// An id that no node has had, for one that does not come from a file.
NodeId new_node_id();

/// Puts parents before their children, disturbing the order as little as it can, and drops the `removed`
/// nodes with all that is below them. Returns each node's new index, or kNone. Throws std::invalid_argument,
/// and changes nothing, if a node is its own ancestor.
std::vector<uint32_t> rearrange_nodes(Scene& scene, std::span<const uint32_t> removed = {});

void remove_node(Scene& scene, uint32_t node);

/// The node keeps its place in the world. Returns its new index. Throws as rearrange_nodes does.
uint32_t reparent_node(Scene& scene, uint32_t node, uint32_t parent);

/// Copies a node and all below it; the copies share geometry, materials and lights, and change with the
/// variants. Returns the copies of `node` itself.
std::vector<uint32_t> duplicate_node(Scene& scene, uint32_t node, size_t count);
inline uint32_t duplicate_node(Scene& scene, uint32_t node) { return duplicate_node(scene, node, 1).front(); }

}  // namespace glimmer
