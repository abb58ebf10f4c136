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
  /// Returns the new transform if the user has just changed it. `step` is how far a pixel's drag moves it.
  std::optional<Transform> edit(const Transform& transform, DVec3 parent_origin, float step);

 private:
  // The numbers stay as they were typed for as long as they give the transform, since many others would too.
  Transform posed_;
  Pose pose_;
};

/// The fields of the light that a node carries or, if it has none, of its material's emission.
void light_fields(Scene& scene, uint32_t node);

/// The switches that say which rays meet a node.
void visibility_fields(Scene& scene, uint32_t node);

}  // namespace glimmer::viewer
