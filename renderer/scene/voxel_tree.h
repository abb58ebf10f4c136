#pragma once

#include <span>
#include <vector>

#include "glimmer/math/voxels.h"

namespace glimmer {

/// Voxels of mixed sizes, which together are one solid. A cell is one unit wide, and the node's transform
/// gives it its size in the world. Trees that touch should share their coordinates and their transform, so
/// that their faces coincide exactly.
///
///   Geometry(std::make_shared<const VoxelTree>(std::move(voxels)))
struct VoxelTree {
 public:
  static constexpr size_t kMostVoxels = size_t{1} << 28;

  /// Takes them in any order, in linear time. Throws std::invalid_argument if there are too many, if two
  /// overlap (a repeated one does), or if one is too large or not at a multiple of its side.
  explicit VoxelTree(std::vector<Voxel> voxels);

  /// In an order that depends only on where they are.
  std::span<const Voxel> voxels() const { return voxels_; }
  std::span<const VoxelNode> nodes() const { return nodes_; }
  VoxelTreeView view() const { return {frame_, nodes_.data(), voxels_.data()}; }
  Bounds bounds() const { return voxels_.empty() ? Bounds{} : frame_.bounds(); }

  /// Whether a single neighbour hides the whole of it.
  bool is_covered(VoxelFace face) const;

 private:
  std::vector<Voxel> voxels_;
  std::vector<VoxelNode> nodes_;
  VoxelFrame frame_;
};

}  // namespace glimmer
