#include "viewer/objects/pose.h"

#include "glimmer/math/frame.h"

namespace glimmer::viewer {
namespace {

Mat3 rotation_by(Vec3 degrees) {
  return (rotation({0, 1, 0}, degrees.y) * rotation({1, 0, 0}, degrees.x) * rotation({0, 0, 1}, degrees.z))
      .linear;
}

/// Rounds the angle so that a field never shows "-0" or "1.2e-06".
float rounded_degrees(float radians) { return std::round(1e4f * glm::degrees(radians)) / 1e4f + 0.0f; }

Vec3 degrees_of(const Mat3& m) {
  const float level = std::hypot(m[2].x, m[2].z);
  const float pitch = rounded_degrees(std::atan2(-m[2].y, level));
  // At a pitch of 90 degrees, yaw and roll turn about the same line, so roll is taken to be 0.
  if (level < 1e-4f) return {pitch, rounded_degrees(std::atan2(-m[0].z, m[0].x)), 0.0f};
  return {pitch, rounded_degrees(std::atan2(m[2].x, m[2].z)), rounded_degrees(std::atan2(m[0].y, m[1].y))};
}

/// Returns the rotation that keeps the first axis and the plane of the first two. An axis of zero length is
/// derived from the others.
Mat3 nearest_frame(const Mat3& m) {
  const Vec3 x = normalize_or(m[0], normalize_or(cross(m[1], m[2]), {1, 0, 0}));
  const Vec3 z = normalize_or(cross(x, m[1]), normalize_or(m[2] - dot(m[2], x) * x, frame_about(x).y));
  return {x, cross(z, x), z};
}

}  // namespace

Pose to_pose(const Transform& transform) {
  const Vec3 signs(glm::determinant(glm::dmat3(transform.linear)) < 0.0 ? -1.0f : 1.0f, 1.0f, 1.0f);
  const Mat3 unmirrored = transform.linear * scaling(signs).linear;
  const Mat3 frame = nearest_frame(unmirrored);
  Pose pose{.position = transform.translation, .degrees = degrees_of(frame)};
  for (int axis = 0; axis < 3; ++axis) {
    pose.scale[axis] = signs[axis] * length(unmirrored[axis]);
    const Vec3 direction = transpose(frame) * normalize_or(unmirrored[axis], frame[axis]);
    if (distance(direction, pose.shear[axis]) > 1e-5f) pose.shear[axis] = direction;
  }
  return pose;
}

Transform to_transform(const Pose& pose) {
  return {rotation_by(pose.degrees) * pose.shear * scaling(pose.scale).linear, pose.position};
}

}  // namespace glimmer::viewer
