#pragma once

#include "glimmer/engine/device_rig.h"
#include "glimmer/engine/device_voxels.h"
#include "glimmer/integrator/media/device_grid.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// A Geometry's arrays on the device.
class DeviceGeometry {
 public:
  DeviceGeometry(const Device& device, std::shared_ptr<const Geometry> source);

  const std::shared_ptr<const Geometry>& source() const { return source_; }
  GeometryView view() const;

  /// Deforms a mesh that has a rig. If that changed it, returns the old vertices, for the caller to keep for
  /// as long as any tree reads them.
  std::optional<DeviceVertices> pose(const Device& device, const Playback& playback);
  bool is_deformed() const { return pose_.has_value(); }

 private:
  std::shared_ptr<const Geometry> source_;
  std::optional<DeviceRig> rig_;  ///< From the first time that it plays.
  std::optional<RigPose> pose_;
  DeviceVertices vertices_;
  Buffer<UVec3> triangles_;
  Buffer<Shape> shapes_;
  DeviceVoxels voxels_;
  Buffer<Vec4> colors_;
  std::array<Buffer<Vec2>, kUvSetCount> uvs_;
  std::optional<DeviceGrid> grid_;
};

}  // namespace glimmer
