#pragma once

#include <span>

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// The selected nodes and material. Nodes are remembered by their ids, so they are found again wherever an
/// edit, an undo or a reload has moved them.
class Selection {
 public:
  /// Also selects its material, if it has one. kNone selects no node.
  void select_node(const Scene& scene, uint32_t node);
  /// The last becomes the main one.
  void select_nodes(const Scene& scene, std::span<const uint32_t> nodes);
  /// Adds the node, or takes it out if it is selected.
  void toggle_node(const Scene& scene, uint32_t node);
  void select_material(uint32_t material);

  /// Those that have not been deleted, with the main one last.
  const std::vector<uint32_t>& nodes(const Scene& scene) const;
  /// The main one, whose fields the panels show, or kNone.
  uint32_t node(const Scene& scene) const { return nodes(scene).empty() ? kNone : nodes(scene).back(); }
  bool contains(const Scene& scene, uint32_t node) const;
  const std::vector<NodeId>& ids() const { return ids_; }
  /// In the world, of those nodes and all below them.
  Bounds bounds(const Scene& scene) const;

  /// Returns kNone only if the scene has no materials.
  uint32_t material(const Scene& scene) const;

  /// Grows with each selection, so that a list can tell when to scroll to it.
  uint32_t revision() const { return revision_; }

 private:
  /// Finding these takes a pass over the scene, so they are kept with what they depend on.
  struct Found {
    SharedVector<Node> among;
    SharedVector<std::shared_ptr<const Geometry>> geometries;
    Playback playback;
    std::vector<uint32_t> nodes;
    std::optional<Bounds> bounds;
  };

  mutable std::vector<NodeId> ids_;
  mutable Found found_;
  uint32_t material_ = 0;
  uint32_t revision_ = 0;
};

}  // namespace glimmer::viewer
