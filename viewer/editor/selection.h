#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// A node and a material. The node is known by its id, so it is found again wherever an edit, an undo or a
/// reload has moved it.
class Selection {
 public:
  /// Also selects its material, if it has one. kNone selects no node.
  void select_node(const Scene& scene, uint32_t node);
  void select_material(uint32_t material);

  /// kNone if there is none, or it has gone.
  uint32_t node(const Scene& scene) const;
  /// kNone only if the scene has no materials.
  uint32_t material(const Scene& scene) const;

  /// Counts the choices made, so that a list can tell when to scroll to one.
  uint32_t revision() const { return revision_; }

 private:
  NodeId id_ = 0;
  mutable uint32_t last_seen_at_ = kNone;
  uint32_t material_ = 0;
  uint32_t revision_ = 0;
};

}  // namespace glimmer::viewer
