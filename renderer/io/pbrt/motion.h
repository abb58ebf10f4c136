// ActiveTransform: what is in one place at the first of the TransformTimes, and in another at the second.
#pragma once

#include "glimmer/io/pbrt/description.h"

namespace glimmer::pbrt {

Vec2 read_transform_times(const Statement& statement);

/// Replaces each pair of transforms with those at which the camera's shutter opens and closes.
void fit_motion_to_shutter(Description& description, Import& import);

/// The node, with the attributes' transforms applied after its own.
Node placed_node(Node node, const Attributes& attributes);

CameraMotion camera_motion(const Placed& camera);

}  // namespace glimmer::pbrt
