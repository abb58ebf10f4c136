// Ways to put a camera somewhere at a stroke.
#pragma once

#include "glimmer/math/ray.h"
#include "glimmer/scene/camera.h"

namespace glimmer::viewer {

enum class Side : uint8_t { Front, Back, Right, Left, Top, Bottom };

/// Looks at the target from that side, at the same distance. Up becomes the axis that it was nearest to.
Camera view_from(Camera camera, Side side);

/// Makes `point` the target. The camera turns toward it or, if it is orthographic, slides.
Camera center_on(Camera camera, Vec3 point);

/// The same, and goes most of the way there.
Camera jump_to(Camera camera, Vec3 point);

Camera focus_on(Camera camera, Vec3 point);

/// As frame_bounds, but also for a camera that is orthographic or shifted.
Camera frame_view(Camera camera, const Bounds& bounds, float aspect);

/// Upright, and looking along the level.
Camera level_view(Camera camera);

/// Looks for the floor under a walker. It starts at the knee, so as to climb stairs but not tables.
Ray floor_probe(const Camera& camera, float eye_height);

/// Moves the camera straight up or down, to be this high above `floor`.
Camera stand_on(Camera camera, Vec3 floor, float eye_height);

}  // namespace glimmer::viewer
