#pragma once

#include <unordered_map>

#include "glimmer/engine/device_scene/device_rig.h"
#include "glimmer/engine/device_scene/device_scan.h"
#include "glimmer/integrator/media/device_grid.h"
#include "glimmer/scene/scene.h"
#include "glimmer/scene/voxel_tree.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// A VoxelTree on the device.
class DeviceVoxels {
 public:
  DeviceVoxels() = default;
  DeviceVoxels(const Device& device, const VoxelTree& tree);

  /// In device memory; null if there are no voxels.
  const VoxelTreeView* view() const { return view_.data(); }

 private:
  Buffer<VoxelNode> nodes_;
  Buffer<Voxel> voxels_;
  Buffer<VoxelTreeView> view_;
};

/// A Geometry's arrays on the device.
class DeviceGeometry {
 public:
  DeviceGeometry(const Device& device, std::shared_ptr<const Geometry> source, ScanUploads& scans);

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
  Buffer<Vec3> rest_positions_;  ///< As long as `rig_`.
  Buffer<UVec3> triangles_;
  Buffer<Shape> shapes_;
  DeviceVoxels voxels_;
  DeviceScan scan_;
  Buffer<Vec4> colors_;
  std::array<Buffer<Vec2>, kUvSetCount> uvs_;
  std::optional<DeviceGrid> grid_;
};

/// A scene's geometries on the device. Memory that a change replaces is retired and not freed, since a tracer
/// may go on reading it until it has been updated.
class DeviceGeometries {
 public:
  explicit DeviceGeometries(Device device) : device_(std::move(device)) {}

  /// How many at the start of the scene's list are in their places already.
  uint32_t count_in_place(const Scene& scene) const;

  /// Takes on the scene's list after the first `kept`. Those that are on the device already stay there.
  /// Returns how many it uploaded.
  uint32_t rearrange(const Scene& scene, uint32_t kept);
  void replace(const Scene& scene, std::span<const uint32_t> indices);

  struct Posing {
    std::vector<uint32_t> deformed;
    bool any_switched = false;  ///< Some mesh began or ceased to be deformed.
  };

  /// Deforms the meshes that have rigs.
  Posing pose(const Playback& playback);

  void free_retired();

  const DeviceGeometry& operator[](uint32_t index) const { return geometries_[index]; }
  uint32_t size() const { return static_cast<uint32_t>(geometries_.size()); }
  std::span<const PrimitiveSet> primitives() const { return primitives_; }
  std::span<const GeometryView> views() const { return views_.span(); }
  bool has_voxels_or_scans() const { return has_voxels_or_scans_; }
  uint32_t splat_clouds() const { return splat_clouds_; }

 private:
  void refresh_views();

  Device device_;
  std::vector<DeviceGeometry> geometries_;
  std::vector<PrimitiveSet> primitives_;
  Buffer<GeometryView> views_;
  ScanUploads scans_;
  bool has_voxels_or_scans_ = false;
  uint32_t splat_clouds_ = 0;
  std::unordered_multimap<const Geometry*, DeviceGeometry> retired_;
  std::vector<DeviceVertices> retired_vertices_;
};

}  // namespace glimmer
