// Functions that move a camera to a new view in one step.
#pragma once

#include "glimmer/math/ray.h"
#include "glimmer/scene/camera.h"

namespace glimmer::viewer {

enum class Side : uint8_t { Front, Back, Right, Left, Top, Bottom };

/// Looks at the target from that side, at the same distance. Up becomes the axis that it was nearest to.
Camera view_from(Camera camera, Side side);

/// Makes `point` the target. The camera turns toward it or, if it is orthographic, slides.
Camera center_on(Camera camera, Vec3 point);

/// Centres on the point, and also goes most of the way to it.
Camera jump_to(Camera camera, Vec3 point);

Camera focus_on(Camera camera, Vec3 point);

/// As frame_bounds, but also for a camera that is orthographic or shifted.
Camera frame_view(Camera camera, const Bounds& bounds, float aspect);

/// Makes the camera upright, and its view horizontal.
Camera level_view(Camera camera);

/// The ray that finds the floor under a walker. It starts at knee height, so that the walker climbs stairs
/// but not tables.
Ray floor_probe(const Camera& camera, float eye_height);

/// Moves the camera straight up or down, to be this high above `floor`.
Camera stand_on(Camera camera, Vec3 floor, float eye_height);

}  // namespace glimmer::viewer
