#include "glimmer/engine/device_geometry.h"

#include "glimmer/scene/mesh_shapes.h"

namespace glimmer {
namespace {

DeviceVertices upload_vertices(const Device& device, const Mesh& mesh) {
  return {Buffer(device, mesh.positions), Buffer(device, mesh.normals), Buffer(device, mesh.tangents)};
}

/// It gives the top level the grid's bounds.
Mesh box_around(const Grid& grid) {
  Mesh box = make_box(Vec3(1.0f));
  for (Vec3& corner : box.positions) corner = transform_point(grid.placement, corner + 0.5f);
  return box;
}

}  // namespace

DeviceGeometry::DeviceGeometry(const Device& device, std::shared_ptr<const Geometry> source)
    : source_(std::move(source)) {
  if (!source_) throw std::invalid_argument("a geometry is missing");
  if (const ShapeSet* shapes = source_->shapes()) {
    shapes_ = Buffer(device, *shapes);
    colors_ = Buffer(device, source_->shape_colors());
  }
  if (const VoxelTree* voxels = source_->voxels()) voxels_ = DeviceVoxels(device, *voxels);
  if (const Grid* grid = source_->grid()) {
    grid_.emplace(device, *grid);
    const Mesh box = box_around(*grid);
    vertices_.positions = Buffer(device, box.positions);
    triangles_ = Buffer(device, box.triangles);
  }
  const Mesh* mesh = source_->mesh();
  if (!mesh) return;
  vertices_ = upload_vertices(device, *mesh);
  triangles_ = Buffer(device, mesh->triangles);
  colors_ = Buffer(device, mesh->colors);
  for (uint32_t set = 0; set < kUvSetCount; ++set) uvs_[set] = Buffer(device, mesh->uvs[set]);
}

std::optional<DeviceVertices> DeviceGeometry::pose(const Device& device, const Playback& playback) {
  const Rig* rig = source_->rig();
  if (!rig) return std::nullopt;
  std::optional<RigPose> wanted = playback.time ? std::optional(pose_rig(*rig, playback)) : std::nullopt;
  if (wanted == pose_) return std::nullopt;
  pose_ = std::move(wanted);
  if (!pose_) return std::exchange(vertices_, upload_vertices(device, *source_->mesh()));
  if (!rig_) rig_.emplace(device, *rig);
  return std::exchange(vertices_, rig_->deform(*pose_, vertices_));
}

GeometryView DeviceGeometry::view() const {
  return {.primitives = {vertices_.positions.span(), triangles_.span(), shapes_.span(), voxels_.view(),
                         source_->bounds()},
          .normals = vertices_.normals.data(),
          .tangents = vertices_.tangents.data(),
          .colors = colors_.data(),
          .uvs = {uvs_[0].data(), uvs_[1].data()},
          .grid = grid_ ? grid_->view() : nullptr};
}

}  // namespace glimmer
