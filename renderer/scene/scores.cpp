#include "glimmer/scene/scores.h"

#include <tuple>

namespace glimmer {

PosedCamera to_posed_camera(const Camera& camera, ImageSize size) {
  const CameraAxes axes = camera_axes(camera);
  const auto height = static_cast<float>(size.height);

  return {.to_world = {Mat3(axes.right, axes.up, -axes.forward), camera.eye},
          .focal = Vec2(0.5f * height / half_picture_height(camera, size.aspect())),
          .center = 0.5f * Vec2(size.width, size.height) + height * Vec2(-camera.shift.x, camera.shift.y),
          .orthographic = camera.orthographic};
}

bool comes_before(const CellScore& a, const CellScore& b) {
  return std::tie(a.node, a.cell.x, a.cell.y, a.cell.z) < std::tie(b.node, b.cell.x, b.cell.y, b.cell.z);
}

}  // namespace glimmer
