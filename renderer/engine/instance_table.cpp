#include "glimmer/engine/instance_table.h"

#include <utility>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

std::vector<Transform> local_transforms(const Scene& scene, std::span<const uint32_t> nodes) {
  std::vector<Transform> transforms(nodes.size());
  parallel_for(static_cast<uint32_t>(nodes.size()), [&](uint32_t begin, uint32_t end) {
    for (uint32_t item = begin; item < end; ++item) transforms[item] = local_transform(scene, nodes[item]);
  });
  return transforms;
}

}  // namespace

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

/// In ascending order.
std::vector<uint32_t> InstanceTable::with_descendants(std::span<const uint32_t> nodes) const {
  std::vector<uint32_t> all;
  if (nodes.empty()) return all;
  std::vector<uint8_t> is_among(parents_.size());
  for (const uint32_t index : nodes) is_among[index] = true;
  for (uint32_t index = nodes.front(); index < parents_.size(); ++index) {
    if (parents_[index] != kNone && is_among[parents_[index]]) is_among[index] = true;
    if (is_among[index]) all.push_back(index);
  }
  return all;
}

std::vector<uint32_t> InstanceTable::update(const Scene& scene, std::span<const uint32_t> changed_nodes) {
  for (const uint32_t index : changed_nodes) check_node(scene, index);
  const std::vector<uint32_t> stale = with_descendants(changed_nodes);
  const std::vector<Transform> locals = local_transforms(scene, stale);

  std::vector<uint32_t> changed_instances;
  for (size_t item = 0; item < stale.size(); ++item) {
    const uint32_t index = stale[item];
    const uint32_t parent = parents_[index];
    const Node& node = scene.nodes[index];
    const Transform to_world = parent == kNone ? locals[item] : world_transforms_[parent] * locals[item];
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
