// New transforms for thousands of nodes at a time, as a simulation gives them. They are kept beside the
// nodes, since copying and comparing as many whole nodes would take longer than rendering them. The engine
// follows them as it follows an animation.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// Both lists are by node, and may end before the nodes do.
struct Poses {
  std::vector<uint8_t> is_posed;
  std::vector<Transform> transforms;
};

inline bool is_posed(const Scene& scene, uint32_t node) {
  return scene.poses && node < scene.poses->is_posed.size() && scene.poses->is_posed[node] != 0;
}

/// The node's pose, or else its own transform.
inline const Transform& posed_transform(const Scene& scene, uint32_t node) {
  return is_posed(scene, node) ? scene.poses->transforms[node] : scene.nodes[node].transform;
}

/// Gives each node its transform: as a pose if they are many, and otherwise as move_node does.
void move_nodes(Scene& scene, std::span<const uint32_t> nodes, std::span<const Transform> transforms);

/// Writes the poses into their nodes. It must come before nodes are moved singly, renumbered, copied or
/// saved.
void settle_poses(Scene& scene);

}  // namespace glimmer
