#include "glimmer/scene/poses.h"

#include <algorithm>

#include "glimmer/scene/origin.h"

namespace glimmer {

bool is_posed(const Scene& scene, uint32_t node) {
  if (!scene.poses) return false;
  const std::vector<uint32_t>& slots = scene.poses->posed()->slots;
  return node < slots.size() && slots[node] != kNone;
}

const Transform& posed_transform(const Scene& scene, uint32_t node) {
  return is_posed(scene, node) ? scene.poses->transforms()[scene.poses->posed()->slots[node]]
                               : scene.nodes[node].transform;
}

std::shared_ptr<const PosedNodes> prepare_to_pose(Scene& scene, std::span<const uint32_t> nodes) {
  constexpr size_t kFewestToPose = 256;
  if (scene.poses && std::ranges::equal(scene.poses->posed()->nodes, nodes)) return scene.poses->posed();
  settle_poses(scene);
  if (nodes.size() < kFewestToPose) return nullptr;
  PosedNodes posed{{nodes.begin(), nodes.end()}, std::vector(scene.nodes.size(), kNone)};
  for (uint32_t slot = 0; slot < nodes.size(); ++slot) {
    const Node& node = scene.nodes[nodes[slot]];
    if (node.end_transform) return nullptr;  // That must be carried along with it.
    posed.slots[nodes[slot]] = slot;
    posed.has_origins |= node.origin != DVec3(0.0) || parent_origin(scene, node) != DVec3(0.0);
  }
  return std::make_shared<const PosedNodes>(std::move(posed));
}

void settle_poses(Scene& scene) {
  if (!scene.poses) return;
  for (const uint32_t node : scene.poses->posed()->nodes) {
    const Transform pose = posed_transform(scene, node);
    scene.nodes.edit(node).transform = pose;
  }
  scene.poses.reset();
}

}  // namespace glimmer
