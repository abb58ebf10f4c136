// The groups of fields that edit one node. The Objects and Lighting tabs share them.
#pragma once

#include <optional>

#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/scene.h"
#include "viewer/objects/pose.h"

namespace glimmer::viewer {

/// A transform's position, rotation and scale.
class PoseFields {
 public:
  /// Returns the new transform if the user has just changed it. `step` is the distance that dragging by one
  /// pixel moves it.
  std::optional<Transform> edit(const Transform& transform, DVec3 parent_origin, float step);

 private:
  // Many poses give the same transform. The typed one is kept for as long as it matches, so that the numbers
  // do not change by themselves.
  Transform posed_;
  Pose pose_;
};

/// The switches that say which rays meet a node.
void visibility_fields(Scene& scene, uint32_t node);

}  // namespace glimmer::viewer
