// What nodes inherit from those above them.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// For each node, whether it or one above it is hidden.
std::vector<bool> hidden_nodes(const Scene& scene);

/// For each node, its own visibility less what those above it switch off.
std::vector<Visibility> node_visibilities(const Scene& scene);

/// For each node, whether it is `root` or below it.
std::vector<bool> nodes_under(const Scene& scene, uint32_t root);
std::vector<bool> nodes_under(const Scene& scene, std::span<const uint32_t> roots);

/// Those of `nodes` that are below none of the others, in the scene's order.
std::vector<uint32_t> topmost_nodes(const Scene& scene, std::span<const uint32_t> nodes);

/// The node's ancestor that has no parent, which may be the node itself.
uint32_t root_of(const Scene& scene, uint32_t node);

/// The indices of the nodes that have these ids, in that order. An id that no node has is left out.
std::vector<uint32_t> find_nodes(const Scene& scene, std::span<const NodeId> ids);

/// One node's transform to the world. That of kNone, the parent of the roots, is the identity.
Transform node_to_world(const Scene& scene, uint32_t node);

}  // namespace glimmer
