// Ways to move a camera. "Right" and "up" are as the picture shows them, so each holds for any up vector and
// for a mirrored camera.
#pragma once

#include "glimmer/scene/camera.h"

namespace glimmer::viewer {

/// The distance from the eye to the target, but never so small that rounding would turn the view.
float target_distance(const Camera& camera);

/// Camera::up, as a unit vector.
Vec3 vertical(const Camera& camera);

Camera translate(Camera camera, Vec3 offset);

/// Turns the view about the eye by angles in radians, to the right and upwards. It stops short of the poles.
Camera look_around(Camera camera, Vec2 angles);

/// Turns the camera about the target by the same angles.
Camera orbit(Camera camera, Vec2 angles);

/// Slides the camera so that the target moves across the picture by `shift`: right and up, in picture
/// heights.
Camera pan(Camera camera, Vec2 shift);

/// Multiplies the distance to the target. What was in focus stays so.
Camera dolly(Camera camera, float factor);

/// Multiplies how much the picture covers at the target. An orthographic camera stays where it is: coming
/// nearer would only cut into the scene.
Camera zoom(Camera camera, float factor);

/// Changes the field of view, and moves the eye so that the picture covers as much at the target as before.
Camera change_lens(Camera camera, float fov);

/// Moves the eye and the target by `step`: to the right, along Camera::up, and forwards.
Camera fly(Camera camera, Vec3 step);

/// Moves the eye and the target horizontally by `step`: to the right, and ahead.
Camera walk(Camera camera, Vec2 step);

/// A comfortable pace, in units a second, for this view of a scene with these bounds.
float flying_speed(const Camera& camera, const Bounds& bounds);

}  // namespace glimmer::viewer
