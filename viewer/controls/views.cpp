#include "viewer/controls/views.h"

#include <array>

#include "viewer/controls/camera_motion.h"

namespace glimmer::viewer {
namespace {

Vec3 nearest_axis(Vec3 direction) {
  return facing(with_component(Vec3(0.0f), largest_axis(magnitudes(direction)), 1.0f), direction);
}

Camera frame_orthographic(Camera camera, const Bounds& bounds, float aspect) {
  constexpr float kMargin = 1.12f;
  const CameraAxes axes = camera_axes(camera);
  const float height =
      max(dot(bounds.size(), magnitudes(axes.up)), dot(bounds.size(), magnitudes(axes.right)) / aspect);
  // At this distance the eye stays outside the box, however it orbits.
  const float radius = 2.0f * length(bounds.size());
  camera.target = bounds.center();
  camera.eye = camera.target - radius * axes.forward;
  camera.focus_distance = radius;
  // At 90 degrees the picture covers twice the distance, which the zoom below relies on.
  camera.fov = 90.0f;
  return zoom(camera, kMargin * height / (2.0f * radius));
}

}  // namespace

Camera view_from(Camera camera, Side side) {
  const float radius = target_distance(camera);
  const Vec3 up = nearest_axis(vertical(camera));
  const Vec3 front = up.z == 0.0f ? Vec3(0, 0, 1) : Vec3(0, -1, 0);
  const Vec3 right = cross(up, front);
  // A view exactly along `up` would have no defined roll. So the top and bottom views lean a little, by
  // enough to survive rounding.
  const Vec3 lean = front * max(1e-5f, 1e-6f * max_component(magnitudes(camera.target)) / radius);
  const std::array<Vec3, 6> sides = {front, -front, right, -right, up + lean, -up + lean};
  camera.eye = camera.target + radius * sides.at(static_cast<size_t>(side));
  camera.up = up;
  return camera;
}

Camera center_on(Camera camera, Vec3 point) {
  if (camera.orthographic) return translate(camera, point - camera.target);
  if (point != camera.eye) camera.target = point;
  return camera;
}

Camera jump_to(Camera camera, Vec3 point) {
  constexpr float kRemaining = 0.35f;
  return focus_on(zoom(center_on(camera, point), kRemaining), point);
}

Camera focus_on(Camera camera, Vec3 point) {
  const float depth = dot(point - camera.eye, camera_axes(camera).forward);
  if (depth > 0.0f) camera.focus_distance = depth;
  return camera;
}

Camera frame_view(Camera camera, const Bounds& bounds, float aspect) {
  if (bounds.empty()) return camera;
  if (max_component(bounds.size()) == 0.0f) return center_on(camera, bounds.center());
  camera.near_clip = 0.0f;
  camera = (camera.orthographic ? frame_orthographic : frame_bounds)(camera, bounds, aspect);
  return pan(camera, camera.shift);
}

Camera level_view(Camera camera) {
  const Vec3 ahead = camera_axes(camera).forward;
  const float radius = target_distance(camera);
  camera.up = nearest_axis(vertical(camera));
  const Vec3 level = normalize_or(ahead - dot(ahead, camera.up) * camera.up, camera_axes(camera).up);
  camera.target = camera.eye + radius * level;
  return camera;
}

Ray floor_probe(const Camera& camera, float eye_height) {
  constexpr float kEyeToKnee = 0.72f;
  const Vec3 down = -vertical(camera);
  return {.origin = camera.eye + kEyeToKnee * eye_height * down, .direction = down};
}

Camera stand_on(Camera camera, Vec3 floor, float eye_height) {
  const Vec3 up = vertical(camera);
  const float rise = eye_height - dot(camera.eye - floor, up);
  // Tiny changes are ignored, or rounding would restart the picture on a level floor.
  return std::abs(rise) < 1e-3f * eye_height ? camera : translate(camera, rise * up);
}

}  // namespace glimmer::viewer
