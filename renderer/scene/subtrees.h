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

/// One node's transform to the world. That of kNone, the parent of the roots, is the identity.
Transform node_to_world(const Scene& scene, uint32_t node);

}  // namespace glimmer
