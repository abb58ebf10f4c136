#pragma once

#include "glimmer/math/transform.h"

namespace glimmer::viewer {

/// A transform as numbers that a person can edit.
struct Pose {
  Vec3 position{0.0f};
  Vec3 degrees{0.0f};  ///< As in a .glimmer file: about z, then x, then y.
  Vec3 scale{1.0f};    ///< A mirror makes x negative.
  /// It applies between the scale and the rotation. It is not shown, but survives edits to the rest.
  Mat3 shear{1.0f};

  bool operator==(const Pose&) const = default;
};

Pose to_pose(const Transform& transform);
Transform to_transform(const Pose& pose);

}  // namespace glimmer::viewer
