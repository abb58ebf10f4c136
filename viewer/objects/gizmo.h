// The handles that move, rotate and scale a node: where they are in the picture, and what dragging one does.
#pragma once

#include <span>
#include <vector>

#include "glimmer/engine/projection.h"
#include "glimmer/math/transform.h"

namespace glimmer::viewer {

enum class GizmoMode : uint8_t { Move, Rotate, Scale };

struct Handle {
  enum class Kind : uint8_t { Center, Plane, Axis, Ring };

  Kind kind = Kind::Center;
  /// The axis that an arrow lies along, that a plane is normal to, or that a ring turns about.
  int axis = 0;
  std::vector<Vec2> points;  ///< In pixels: one point, the corners of a square, two ends, or a path.
};

struct Gizmo {
  GizmoMode mode = GizmoMode::Move;
  Projection view;
  float radius = 1.0f;  ///< In pixels.
  Transform parent;     ///< From the parent's space to the world.
  Transform local;      ///< The node's own transform.
  Vec3 center{0.0f};    ///< The centre of rotation and scaling, in the node's space.
  /// Whether to use the node's axes rather than the world's. Scaling always does, so that it adds no shear.
  bool local_axes = false;

  Vec3 pivot() const { return transform_point(parent * local, center); }
  Vec3 axis(int index) const;

  /// Handles that are seen nearly end on are left out, because dragging them would be unstable.
  std::vector<Handle> handles() const;

  /// Returns the node's transform after a drag between these pixels, or nothing if the pointer misses the
  /// plane of the drag, as beyond the horizon. `snaps` rounds the change.
  std::optional<Transform> drag(const Handle& handle, Vec2 from, Vec2 to, bool snaps) const;
};

/// Returns the nearest handle within `tolerance` pixels, or null.
const Handle* handle_at(std::span<const Handle> handles, Vec2 pixel, float tolerance);

}  // namespace glimmer::viewer
