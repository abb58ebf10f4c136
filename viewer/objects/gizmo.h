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
  int axis = 0;              ///< Along it, across it or about it.
  std::vector<Vec2> points;  ///< In pixels: one point, the corners of a square, two ends, or a path.
};

struct Gizmo {
  GizmoMode mode = GizmoMode::Move;
  Projection view;
  float radius = 1.0f;  ///< In pixels.
  Transform parent;     ///< From the parent's space to the world.
  Transform local;      ///< The node's own transform.
  Vec3 center{0.0f};    ///< What it turns and grows about, in the node's space.
  /// The node's, not the world's. Scaling always uses them, so that it adds no shear.
  bool local_axes = false;

  Vec3 pivot() const { return transform_point(parent * local, center); }
  Vec3 axis(int index) const;

  /// Less those that are seen so nearly end on that a drag would be wild.
  std::vector<Handle> handles() const;

  /// The node's transform after a drag between these pixels. Nothing where the pointer gives no answer, such
  /// as beyond the horizon. `snaps` rounds the change.
  std::optional<Transform> drag(const Handle& handle, Vec2 from, Vec2 to, bool snaps) const;
};

/// Null unless one is within `tolerance` pixels.
const Handle* handle_at(std::span<const Handle> handles, Vec2 pixel, float tolerance);

}  // namespace glimmer::viewer
