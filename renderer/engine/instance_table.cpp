#include "glimmer/engine/instance_table.h"

#include <utility>

#include "glimmer/scene/subtrees.h"

namespace glimmer {

InstanceTable::InstanceTable(const Scene& scene) {
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    check_node(scene, index);
    const Node& node = scene.nodes[index];
    parents_.push_back(node.parent);
    instances_.push_back(node.geometry == kNone ? kNone : size());
    if (node.geometry == kNone) continue;
    nodes_.push_back(index);
    materials_.push_back(node.material);
  }
  world_transforms_ = world_transforms(scene);
  hidden_ = hidden_nodes(scene);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].light != kNone && !hidden_[index]) nodes_with_lights_.insert(index);
  }
}

std::vector<uint32_t> InstanceTable::update(const Scene& scene, std::span<const uint32_t> changed_nodes) {
  std::vector<uint32_t> changed_instances;
  if (changed_nodes.empty()) return changed_instances;
  std::vector<uint8_t> is_stale(parents_.size());
  for (const uint32_t index : changed_nodes) {
    check_node(scene, index);
    is_stale[index] = true;
  }

  for (uint32_t index = changed_nodes.front(); index < parents_.size(); ++index) {
    const uint32_t parent = parents_[index];
    if (!is_stale[index] && (parent == kNone || !is_stale[parent])) continue;
    is_stale[index] = true;
    const Node& node = scene.nodes[index];
    const Transform to_world = parent == kNone ? node.transform : world_transforms_[parent] * node.transform;
    const bool moved = std::exchange(world_transforms_[index], to_world) != to_world;
    const bool hidden = node.hidden || (parent != kNone && hidden_[parent]);
    const bool toggled = hidden != hidden_[index];
    hidden_[index] = hidden;
    nodes_with_lights_.erase(index);
    if (node.light != kNone && !hidden) nodes_with_lights_.insert(index);
    const uint32_t instance = instances_[index];
    if (instance == kNone) continue;
    const bool reassigned = std::exchange(materials_[instance], node.material) != node.material;
    if (moved || toggled || reassigned) changed_instances.push_back(instance);
  }
  return changed_instances;
}

}  // namespace glimmer
