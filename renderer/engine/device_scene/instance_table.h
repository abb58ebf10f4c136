#pragma once

#include <set>

#include "glimmer/scene/poses.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// A scene's hierarchy, flattened: its instances are the nodes that have geometry, in order.
class InstanceTable {
 public:
  InstanceTable() = default;
  /// Throws std::invalid_argument if a node refers to something that does not exist.
  explicit InstanceTable(const Scene& scene);

  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  uint32_t node(uint32_t instance) const { return nodes_[instance]; }
  std::span<const uint32_t> nodes() const { return nodes_; }
  /// It is kNone for a node without geometry.
  uint32_t instance_of(uint32_t node) const { return instances_[node]; }
  uint32_t material(uint32_t instance) const { return materials_[instance]; }
  const Transform& to_world(uint32_t instance) const { return world_transforms_[nodes_[instance]]; }
  bool is_hidden(uint32_t instance) const { return hidden_[nodes_[instance]]; }

  Visibility visibility(uint32_t instance) const { return visibilities_[nodes_[instance]]; }
  Visibility node_visibility(uint32_t node) const { return visibilities_[node]; }

  /// Less those that are hidden.
  const std::set<uint32_t>& nodes_with_lights() const { return nodes_with_lights_; }
  const Transform& node_to_world(uint32_t node) const { return world_transforms_[node]; }

  /// Follows changes to these nodes, in ascending order, whose parents and geometries must be as they were.
  /// Returns the instances that moved, changed material or visibility, or were hidden or shown.
  std::vector<uint32_t> update(const Scene& scene, std::span<const uint32_t> changed_nodes);

  /// Follows a change of the playback. Returns the instances that moved, in order.
  std::vector<uint32_t> play(const Scene& scene);

 private:
  bool place(const Scene& scene, uint32_t node);
  void enlist_players(const Scene& scene);

  // For each node. The parents are copied, so that finding descendants reads one small array.
  std::vector<Transform> world_transforms_;
  std::vector<bool> hidden_;
  std::vector<Visibility> visibilities_;
  std::vector<uint32_t> parents_;
  std::vector<uint32_t> instances_;
  // For each instance.
  std::vector<uint32_t> nodes_;
  std::vector<uint32_t> materials_;

  std::set<uint32_t> nodes_with_lights_;

  /// The nodes that the playback moves or has moved, by how many such are above them. Those of one generation
  /// can be placed in parallel.
  std::vector<std::vector<uint32_t>> players_;
  /// The turntable that they were found for; nothing if an edit has come since.
  std::optional<TurntableKind> players_turntable_;
  std::shared_ptr<const PosedNodes> posed_players_;
};

}  // namespace glimmer
