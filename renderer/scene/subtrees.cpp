#include "glimmer/scene/subtrees.h"

#include <unordered_map>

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

std::vector<bool> nodes_under(const Scene& scene, uint32_t root) { return nodes_under(scene, {&root, 1}); }

std::vector<bool> nodes_under(const Scene& scene, std::span<const uint32_t> roots) {
  std::vector<bool> under(scene.nodes.size());
  for (const uint32_t root : roots) {
    if (root < under.size()) under[root] = true;
  }
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t parent = scene.nodes[index].parent;
    if (parent != kNone && under[parent]) under[index] = true;
  }
  return under;
}

std::vector<uint32_t> topmost_nodes(const Scene& scene, std::span<const uint32_t> nodes) {
  const std::vector<bool> under = nodes_under(scene, nodes);
  std::vector<uint32_t> topmost;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t parent = scene.nodes[index].parent;
    if (under[index] && (parent == kNone || !under[parent])) topmost.push_back(index);
  }
  return topmost;
}

uint32_t root_of(const Scene& scene, uint32_t node) {
  while (scene.nodes[node].parent != kNone) node = scene.nodes[node].parent;
  return node;
}

std::vector<uint32_t> find_nodes(const Scene& scene, std::span<const NodeId> ids) {
  std::unordered_map<NodeId, size_t> places;
  for (const NodeId id : ids) places.emplace(id, places.size());
  std::vector<uint32_t> nodes(places.size(), kNone);
  for (uint32_t index = 0; index < scene.nodes.size() && !places.empty(); ++index) {
    if (const auto place = places.extract(scene.nodes[index].id)) nodes[place.mapped()] = index;
  }
  std::erase(nodes, kNone);
  return nodes;
}

Transform node_to_world(const Scene& scene, uint32_t node) {
  Transform to_world;
  for (; node != kNone; node = scene.nodes[node].parent) to_world = local_transform(scene, node) * to_world;
  return to_world;
}

}  // namespace glimmer
