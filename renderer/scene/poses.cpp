#include "glimmer/scene/poses.h"

#include <algorithm>

#include "glimmer/scene/animation.h"

namespace glimmer {

void move_nodes(Scene& scene, std::span<const uint32_t> nodes, std::span<const Transform> transforms) {
  constexpr size_t kFewestToPose = 256;
  // The end of a node's motion must be carried along with it. One that has been posed is known to have none.
  const auto blurs = [&](uint32_t node) { return !is_posed(scene, node) && scene.nodes[node].end_transform; };
  if (nodes.size() < kFewestToPose || std::ranges::any_of(nodes, blurs)) {
    settle_poses(scene);
    for (size_t index = 0; index < nodes.size(); ++index)
      move_node(scene.nodes.edit(nodes[index]), transforms[index]);
    return;
  }
  Poses poses = scene.poses ? *scene.poses : Poses{};
  poses.is_posed.resize(scene.nodes.size());
  poses.transforms.resize(scene.nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    poses.is_posed[nodes[index]] = true;
    poses.transforms[nodes[index]] = transforms[index];
  }
  scene.poses = std::make_shared<const Poses>(std::move(poses));
}

void settle_poses(Scene& scene) {
  const std::shared_ptr<const Poses> poses = std::exchange(scene.poses, nullptr);
  for (uint32_t node = 0; poses && node < poses->is_posed.size(); ++node) {
    if (poses->is_posed[node] != 0) scene.nodes.edit(node).transform = poses->transforms[node];
  }
}

}  // namespace glimmer
