#include "glimmer/scene/scores.h"

#include <tuple>

namespace glimmer {

PosedCamera to_posed_camera(const Camera& camera, ImageSize size) {
  const CameraAxes axes = camera_axes(camera);
  const auto height = static_cast<float>(size.height);
  const Vec2 pixel(1.0f / camera.pixel_aspect, 1.0f);

  return {
      .to_world = {Mat3(axes.right, axes.up, -axes.forward), camera.eye},
      .focal = pixel * (0.5f * height / half_picture_height(camera, size.aspect())),
      .center = 0.5f * Vec2(size.width, size.height) + pixel * height * Vec2(-camera.shift.x, camera.shift.y),
      .distortion = camera.orthographic ? LensDistortion{} : camera.distortion,
      .orthographic = camera.orthographic};
}

Camera to_camera(const PosedCamera& posed, ImageSize size) {
  const auto& [axes, eye] = posed.to_world;
  const auto height = static_cast<float>(size.height);
  const float pixel_aspect = posed.focal.y / posed.focal.x;
  const Vec2 off_center = posed.center - 0.5f * Vec2(size.width, size.height);
  const float reach = max(length(eye), 1.0f);  // With a nearer target, rounding would turn the camera.
  return {.eye = eye,
          .target = eye - reach * axes[2],
          .up = axes[1],
          .fov = 2.0f * glm::degrees(std::atan(0.5f * height / posed.focal.y)),
          .focus_distance = reach,
          .mirrored = determinant(axes) < 0.0f,
          .shift = off_center * Vec2(-pixel_aspect, 1.0f) / height,
          .pixel_aspect = pixel_aspect,
          .distortion = posed.distortion};
}

bool comes_before(const CellScore& a, const CellScore& b) {
  return std::tie(a.node, a.cell.x, a.cell.y, a.cell.z) < std::tie(b.node, b.cell.x, b.cell.y, b.cell.z);
}

}  // namespace glimmer
