#include "glimmer/engine/device_scene/instance_table.h"

#include <utility>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/scene/animation.h"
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
  visibilities_ = node_visibilities(scene);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].light != kNone && !hidden_[index]) nodes_with_lights_.insert(index);
  }
  enlist_players(scene);
}

/// Its parent must have been placed already. Returns whether it moved.
bool InstanceTable::place(const Scene& scene, uint32_t node) {
  const Transform local = local_transform(scene, node);
  const Transform to_world = parents_[node] == kNone ? local : world_transforms_[parents_[node]] * local;
  return std::exchange(world_transforms_[node], to_world) != to_world;
}

std::vector<uint32_t> InstanceTable::update(const Scene& scene, std::span<const uint32_t> changed_nodes) {
  std::vector<uint32_t> changed_instances;
  if (changed_nodes.empty()) return changed_instances;
  players_turntable_.reset();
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
    const bool moved = place(scene, index);
    const bool hidden = node.hidden || (parent != kNone && hidden_[parent]);
    const Visibility visibility =
        restricted(node.visibility, parent == kNone ? Visibility{} : visibilities_[parent]);
    const bool toggled = hidden != hidden_[index] || visibility != visibilities_[index];
    hidden_[index] = hidden;
    visibilities_[index] = visibility;
    nodes_with_lights_.erase(index);
    if (node.light != kNone && !hidden) nodes_with_lights_.insert(index);
    const uint32_t instance = instances_[index];
    if (instance == kNone) continue;
    const bool reassigned = std::exchange(materials_[instance], node.material) != node.material;
    if (moved || toggled || reassigned) changed_instances.push_back(instance);
  }
  return changed_instances;
}

void InstanceTable::enlist_players(const Scene& scene) {
  std::vector<uint32_t> generations(parents_.size(), kNone);
  for (const std::vector<uint32_t>& generation : std::exchange(players_, {})) {
    for (const uint32_t node : generation) generations[node] = 0;
  }
  for (uint32_t node = 0; node < parents_.size(); ++node) {
    if (const uint32_t parent = parents_[node]; parent != kNone && generations[parent] != kNone) {
      generations[node] = generations[parent] + 1;
    } else if (may_move(scene, node) || is_posed(scene, node)) {
      generations[node] = 0;
    }
    if (generations[node] == kNone) continue;
    if (generations[node] == players_.size()) players_.emplace_back();
    players_[generations[node]].push_back(node);
  }
  players_turntable_ = scene.playback.turntable.kind;
  posed_players_ = scene.poses ? scene.poses->posed() : nullptr;
}

std::vector<uint32_t> InstanceTable::play(const Scene& scene) {
  if (players_turntable_ != scene.playback.turntable.kind ||
      (scene.poses && scene.poses->posed() != posed_players_))
    enlist_players(scene);
  std::vector<uint8_t> has_moved(size());
  for (const std::vector<uint32_t>& generation : players_) {
    parallel_for(static_cast<uint32_t>(generation.size()), [&](uint32_t begin, uint32_t end) {
      for (const uint32_t node : std::span(generation).subspan(begin, end - begin)) {
        const bool moved = place(scene, node);
        if (instances_[node] != kNone) has_moved[instances_[node]] = moved;
      }
    });
  }
  std::vector<uint32_t> moved;
  for (uint32_t instance = 0; instance < size(); ++instance) {
    if (has_moved[instance]) moved.push_back(instance);
  }
  return moved;
}

}  // namespace glimmer
