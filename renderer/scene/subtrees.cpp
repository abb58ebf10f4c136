#include "glimmer/scene/subtrees.h"

#include "glimmer/scene/animation.h"

namespace glimmer {

std::vector<bool> hidden_nodes(const Scene& scene) {
  std::vector<bool> hidden;
  hidden.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes)
    hidden.push_back(node.hidden || (node.parent != kNone && hidden[node.parent]));
  return hidden;
}

std::vector<Visibility> node_visibilities(const Scene& scene) {
  std::vector<Visibility> visibilities;
  visibilities.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes)
    visibilities.push_back(node.parent == kNone ? node.visibility
                                                : restricted(node.visibility, visibilities[node.parent]));
  return visibilities;
}

std::vector<bool> nodes_under(const Scene& scene, uint32_t root) {
  std::vector<bool> under(scene.nodes.size());
  for (uint32_t index = root; index < scene.nodes.size(); ++index) {
    const uint32_t parent = scene.nodes[index].parent;
    under[index] = index == root || (parent != kNone && under[parent]);
  }
  return under;
}

Transform node_to_world(const Scene& scene, uint32_t node) {
  Transform to_world;
  for (; node != kNone; node = scene.nodes[node].parent) to_world = local_transform(scene, node) * to_world;
  return to_world;
}

}  // namespace glimmer
