#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {

/// A VoxelTree on the device.
class DeviceVoxels {
 public:
  DeviceVoxels() = default;
  DeviceVoxels(const Device& device, const VoxelTree& tree)
      : nodes_(device, tree.nodes()), voxels_(device, tree.voxels()) {
    if (!nodes_.empty())
      view_ = Buffer(device, std::vector{VoxelTreeView{tree.view().frame, nodes_.data(), voxels_.data()}});
  }

  /// In device memory; null if there are no voxels.
  const VoxelTreeView* view() const { return view_.data(); }

 private:
  Buffer<VoxelNode> nodes_;
  Buffer<Voxel> voxels_;
  Buffer<VoxelTreeView> view_;
};

}  // namespace glimmer
