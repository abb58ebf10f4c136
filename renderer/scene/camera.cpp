#include "glimmer/scene/camera.h"

#include "glimmer/math/frame.h"
#include "glimmer/math/quaternion.h"

namespace glimmer {
namespace {

constexpr float kHalfSensorHeight = 12.0f;

}  // namespace

CameraAxes camera_axes(const Camera& camera) {
  const Vec3 forward = normalize_or(camera.target - camera.eye, {0, 0, -1});
  const Vec3 across = normalize_or(cross(forward, camera.up), frame_about(forward).x);
  const Vec3 up = normalize_or(cross(across, forward), frame_about(forward).y);
  const Vec3 right = cross(forward, up);
  return {camera.mirrored ? -right : right, up, forward};
}

float half_picture_height(const Camera& camera, float aspect) {
  const float reach = camera.orthographic ? distance(camera.eye, camera.target) : 1.0f;
  return std::tan(0.5f * glm::radians(camera.fov)) * reach * max(camera.aspect / aspect, 1.0f);
}

float focal_length_of(float fov) { return kHalfSensorHeight / std::tan(0.5f * glm::radians(fov)); }

float fov_of_focal_length(float focal_length) {
  return 2.0f * glm::degrees(std::atan(kHalfSensorHeight / focal_length));
}

float convert_f_stop(float value, float fov) { return 1e-3f * focal_length_of(fov) / value; }

CameraMotion motion_between(const Camera& start, const Camera& end) {
  const auto basis = [](const CameraAxes& axes) { return glm::mat3(axes.right, axes.up, axes.forward); };
  const auto extent = [](const Camera& camera) { return half_picture_height(camera, kInfinity); };
  const glm::mat3 from = basis(camera_axes(start));
  const glm::mat3 to = basis(camera_axes(end));
  const bool turns = from != to && start.mirrored == end.mirrored;
  return {.travel = (end.eye - start.eye) * from,
          .turn = turns ? rotation_vector(to_quaternion(transpose(from) * to)) : Vec3(0.0f),
          .zoom = extent(start) > 0.0f ? extent(end) / extent(start) - 1.0f : 0.0f};
}

Camera frame_bounds(Camera camera, const Bounds& bounds, float aspect) {
  if (bounds.empty() || max_component(bounds.size()) == 0.0f) return camera;
  constexpr float kFill = 0.88f;
  const CameraAxes axes = camera_axes(camera);
  const float tan_up = kFill * std::tan(0.5f * glm::radians(camera.fov));

  float distance = 0.6f * max_component(bounds.size());
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
    const Vec3 offset = (side - 0.5f) * bounds.size();
    const float to_fit =
        max(std::abs(dot(offset, axes.right)) / (tan_up * aspect), std::abs(dot(offset, axes.up)) / tan_up);
    distance = max(distance, to_fit - dot(offset, axes.forward));
  }
  camera.target = bounds.center();
  camera.eye = camera.target - distance * axes.forward;
  camera.focus_distance = distance;
  camera.near_clip = 0.0f;
  camera.aspect = 0.0f;
  return camera;
}

Camera default_camera(const Bounds& bounds, float aspect) {
  return frame_bounds({.eye = {2.0f, 1.5f, 4.5f}, .fov = 35.0f}, bounds, aspect);
}

}  // namespace glimmer
