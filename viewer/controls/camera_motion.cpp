#include "viewer/controls/camera_motion.h"

#include "viewer/controls/limits.h"

namespace glimmer::viewer {
namespace {

/// The least distance to the target. Any nearer, rounding the eye and the target would visibly turn the view.
float closest_approach(const Camera& camera) {
  return max(1e-4f * max_component(magnitudes(camera.target)), kMinLength);
}

float half_height(float fov) { return std::tan(0.5f * glm::radians(fov)); }

/// The horizontal direction that the camera faces. It is defined even if the camera looks straight up or
/// down.
Vec3 level_forward(const Camera& camera) {
  const CameraAxes axes = camera_axes(camera);
  return cross(vertical(camera), cross(axes.forward, axes.up));
}

Vec3 turned_forward(const Camera& camera, Vec2 angles) {
  constexpr float kMaxPitch = 0.5f * kPi - 0.01f;
  const CameraAxes axes = camera_axes(camera);
  const Vec3 up = vertical(camera);
  const Vec3 ahead = level_forward(camera);
  const float pitch = std::atan2(dot(axes.forward, up), dot(axes.forward, ahead));
  const float new_pitch = clamp(pitch + angles.y, -kMaxPitch, kMaxPitch);
  const Vec3 heading = std::cos(angles.x) * ahead + std::sin(angles.x) * axes.right;
  return std::cos(new_pitch) * heading + std::sin(new_pitch) * up;
}

}  // namespace

float target_distance(const Camera& camera) {
  return max(distance(camera.eye, camera.target), closest_approach(camera));
}

Vec3 vertical(const Camera& camera) { return normalize_or(camera.up, camera_axes(camera).up); }

Camera translate(Camera camera, Vec3 offset) {
  // The near clip hides an obstacle, so its plane stays in place as the camera moves forward.
  camera.near_clip = max(camera.near_clip - max(dot(offset, camera_axes(camera).forward), 0.0f), 0.0f);
  camera.eye += offset;
  camera.target += offset;
  return camera;
}

Camera look_around(Camera camera, Vec2 angles) {
  camera.target = camera.eye + target_distance(camera) * turned_forward(camera, angles);
  return camera;
}

Camera orbit(Camera camera, Vec2 angles) {
  camera.eye = camera.target - target_distance(camera) * turned_forward(camera, angles);
  return camera;
}

Camera pan(Camera camera, Vec2 shift) {
  const CameraAxes axes = camera_axes(camera);
  const float picture_height = 2.0f * target_distance(camera) * half_height(camera.fov);
  return translate(camera, -picture_height * (shift.x * axes.right + shift.y * axes.up));
}

Camera dolly(Camera camera, float factor) {
  const float before = target_distance(camera);
  const float after = clamp(before * factor, closest_approach(camera), kMaxLength);
  camera.eye = camera.target - after * camera_axes(camera).forward;
  camera.near_clip = max(camera.near_clip + min(after - before, 0.0f), 0.0f);
  const float same_plane = camera.focus_distance + (after - before);
  camera.focus_distance = same_plane > 0.0f ? same_plane : after;
  return camera;
}

Camera zoom(Camera camera, float factor) {
  if (!camera.orthographic) return dolly(camera, factor);
  camera.fov = clamp(2.0f * glm::degrees(std::atan(factor * half_height(camera.fov))), kMinFov, kMaxFov);
  return camera;
}

Camera change_lens(Camera camera, float fov) {
  if (fov == camera.fov) return camera;
  camera = dolly(camera, half_height(camera.fov) / half_height(fov));
  camera.fov = fov;
  return camera;
}

Camera fly(Camera camera, Vec3 step) {
  const CameraAxes axes = camera_axes(camera);
  return translate(camera, step.x * axes.right + step.y * vertical(camera) + step.z * axes.forward);
}

Camera walk(Camera camera, Vec2 step) {
  return translate(camera, step.x * camera_axes(camera).right + step.y * level_forward(camera));
}

float flying_speed(const Camera& camera, const Bounds& bounds) {
  // The distance to the target is a better guide than the bounds, which a vast ground plane would dominate.
  const float by_view = 0.6f * target_distance(camera);
  const float extent = bounds.empty() ? 0.0f : max_component(bounds.size());
  return extent > 0.0f ? clamp(by_view, 0.003f * extent, 2.0f * extent) : by_view;
}

}  // namespace glimmer::viewer
