#pragma once

#include <optional>

#include "glimmer/math/precise_transform.h"
#include "viewer/objects/pose.h"

namespace glimmer::viewer {

/// A transform's position, rotation and scale.
class PoseFields {
 public:
  /// Returns the new transform if the user has just changed it. `step` is how far a pixel's drag moves it.
  std::optional<Transform> edit(const Transform& transform, DVec3 parent_origin, float step);

 private:
  // The numbers stay as they were typed for as long as they give the transform, since many others would too.
  Transform posed_;
  Pose pose_;
};

}  // namespace glimmer::viewer
