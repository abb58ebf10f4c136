#pragma once

#include <string>

#include "glimmer/math/bounds.h"
#include "glimmer/scene/lens_distortion.h"

namespace glimmer {

/// How a camera moves while its shutter is open. It is in the camera's own axes (right, up, forward), so it
/// holds wherever the camera is put.
struct CameraMotion {
  Vec3 travel{0.0f};
  Vec3 turn{0.0f};    ///< The axis, times the angle in radians.
  float zoom = 0.0f;  ///< The share by which the picture's extent grows.

  bool operator==(const CameraMotion&) const = default;
};

/// A thin-lens camera. Lengths are in the scene's units.
struct Camera {
  static constexpr float kWidestAspect = 100.0f;

  Vec3 eye{0.0f, 0.0f, 5.0f};
  Vec3 target{0.0f};
  Vec3 up{0.0f, 1.0f, 0.0f};
  float fov = 40.0f;            ///< Vertical, in degrees.
  float aperture = 0.0f;        ///< The lens's diameter; 0 keeps everything sharp.
  float focus_distance = 5.0f;  ///< Along the view direction.
  bool mirrored = false;        ///< Swaps left and right, for scenes in left-handed coordinates.
  /// Makes the rays parallel. The picture then covers what it would otherwise cover at the target.
  bool orthographic = false;
  Vec2 shift{
      0.0f};  ///< Slides the picture right and up without turning the camera, in heights of the picture.
  CameraMotion motion;
  float near_clip = 0.0f;  ///< The camera sees nothing that is nearer, along the view direction.
  /// The width over the height that it was composed for. A narrower picture widens `fov`, to crop nothing.
  float aspect = 0.0f;
  /// Sees all around, as a level equirectangular panorama. It has no lens, field of view or shift.
  bool panoramic = false;
  float pixel_aspect = 1.0f;  ///< A pixel's width over its height.
  LensDistortion distortion;  ///< Only a perspective camera has any.

  bool operator==(const Camera&) const = default;
};

struct NamedCamera {
  std::string name;
  Camera camera;

  bool operator==(const NamedCamera&) const = default;
};

/// The camera's unit axes in the world, as the picture shows them.
struct CameraAxes {
  Vec3 right;
  Vec3 up;
  Vec3 forward;
};

/// Orthonormal for any camera, even one that looks along `up` or at its own eye.
CameraAxes camera_axes(const Camera& camera);

/// Half the height of a picture of this aspect: at a distance of 1 or, if the camera is orthographic, at any.
float half_picture_height(const Camera& camera, float aspect);

// A photographer's units, for a sensor that is 24 mm high in a scene of metres. Focal lengths are in
// millimetres.
float focal_length_of(float fov);
float fov_of_focal_length(float focal_length);
/// The aperture of an f-number, and also the f-number of an aperture.
float convert_f_stop(float value, float fov);

/// The motion that takes `start` to `end`.
CameraMotion motion_between(const Camera& start, const Camera& end);

/// Moves the camera, without turning it, so that `bounds` fills a picture of this aspect and is in focus.
Camera frame_bounds(Camera camera, const Bounds& bounds, float aspect);

/// A three-quarter view of `bounds`, for a scene that has no camera.
Camera default_camera(const Bounds& bounds, float aspect);

}  // namespace glimmer
