#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// The selected node and material. The node is remembered by its id, so it is found again wherever an edit,
/// an undo or a reload has moved it.
class Selection {
 public:
  /// Also selects its material, if it has one. kNone selects no node.
  void select_node(const Scene& scene, uint32_t node);
  void select_material(uint32_t material);

  /// Returns kNone if no node is selected, or if it has been deleted.
  uint32_t node(const Scene& scene) const;
  /// Returns kNone only if the scene has no materials.
  uint32_t material(const Scene& scene) const;

  /// Grows with each selection, so that a list can tell when to scroll to it.
  uint32_t revision() const { return revision_; }

 private:
  NodeId id_ = 0;
  mutable uint32_t last_seen_at_ = kNone;
  uint32_t material_ = 0;
  uint32_t revision_ = 0;
};

}  // namespace glimmer::viewer
