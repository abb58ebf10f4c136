#include "glimmer/engine/device_scene/device_geometries.h"

#include "glimmer/scene/mesh_shapes.h"

namespace glimmer {
namespace {

template <class AnyMesh>
DeviceVertices upload_vertices(const Device& device, const AnyMesh& mesh) {
  return {Buffer(device, mesh.positions), Buffer(device, mesh.normals), Buffer(device, mesh.tangents)};
}

/// It gives the top level the grid's bounds.
Mesh box_around(const Grid& grid) {
  Mesh box = make_box(Vec3(1.0f));
  for (Vec3& corner : box.positions) corner = transform_point(grid.placement, corner + 0.5f);
  return box;
}

}  // namespace

DeviceVoxels::DeviceVoxels(const Device& device, const VoxelTree& tree)
    : nodes_(device, tree.nodes()), voxels_(device, tree.voxels()) {
  if (!nodes_.empty())
    view_ = Buffer(device, std::vector{VoxelTreeView{tree.view().frame, nodes_.data(), voxels_.data()}});
}

DeviceGeometry::DeviceGeometry(const Device& device, std::shared_ptr<const Geometry> source,
                               ScanUploads& scans)
    : source_(std::move(source)) {
  if (!source_) throw std::invalid_argument("a geometry is missing");
  const auto take_mesh = [&](const auto& mesh) {
    vertices_ = upload_vertices(device, mesh);
    triangles_ = Buffer(device, mesh.triangles);
    colors_ = Buffer(device, mesh.colors);
    for (uint32_t set = 0; set < kUvSetCount; ++set) uvs_[set] = Buffer(device, mesh.uvs[set]);
  };
  if (const GpuMesh* mesh = source_->on_gpu(); mesh && mesh->gpu() == device.cuda_queue().ordinal) {
    take_mesh(mesh->view());
    return;
  }
  source_->visit([&](const Mesh& mesh) { take_mesh(mesh); },
                 [&](const ShapeSet& shapes) {
                   shapes_ = Buffer(device, shapes);
                   colors_ = Buffer(device, source_->shape_colors());
                 },
                 [&](const VoxelTree& voxels) { voxels_ = DeviceVoxels(device, voxels); },
                 [&](const Grid& grid) {
                   grid_.emplace(device, grid);
                   const Mesh box = box_around(grid);
                   vertices_.positions = Buffer(device, box.positions);
                   triangles_ = Buffer(device, box.triangles);
                 },
                 [&](const Scan& scan) { scan_ = DeviceScan(device, scan, scans); });
}

std::optional<DeviceVertices> DeviceGeometry::pose(const Device& device, const Playback& playback) {
  const Rig* rig = source_->rig();
  if (!rig) return std::nullopt;
  std::optional<RigPose> wanted = playback.time ? std::optional(pose_rig(*rig, playback)) : std::nullopt;
  if (wanted == pose_) return std::nullopt;
  pose_ = std::move(wanted);
  if (!pose_) return std::exchange(vertices_, upload_vertices(device, *source_->as<Mesh>()));
  if (!rig_) {
    rig_.emplace(device, *rig);
    rest_positions_ = Buffer(device, source_->as<Mesh>()->positions);
  }
  return std::exchange(vertices_, rig_->deform(*pose_, vertices_));
}

GeometryView DeviceGeometry::view() const {
  return {.primitives = {vertices_.positions.span(), triangles_.span(), shapes_.span(), voxels_.view(),
                         source_->bounds(), scan_.view(), pose_ ? kInfinity : source_->radius()},
          .normals = vertices_.normals.data(),
          .tangents = vertices_.tangents.data(),
          .colors = colors_.data(),
          .uvs = {uvs_[0].data(), uvs_[1].data()},
          .grid = grid_ ? grid_->view() : nullptr,
          .rest_positions = pose_ ? rest_positions_.data() : nullptr,
          .scan_colors = scan_.colors()};
}

uint32_t DeviceGeometries::count_in_place(const Scene& scene) const {
  uint32_t count = 0;
  while (count < min(size(), scene.geometries.size()) &&
         geometries_[count].source() == scene.geometries[count])
    ++count;
  return count;
}

uint32_t DeviceGeometries::rearrange(const Scene& scene, uint32_t kept) {
  for (; size() > kept; geometries_.pop_back())
    retired_.emplace(geometries_.back().source().get(), std::move(geometries_.back()));
  uint32_t uploaded = 0;
  for (uint32_t index = kept; index < scene.geometries.size(); ++index) {
    if (auto earlier = retired_.extract(scene.geometries[index].get())) {
      geometries_.push_back(std::move(earlier.mapped()));
      continue;
    }
    geometries_.emplace_back(device_, scene.geometries[index], scans_).pose(device_, scene.playback);
    ++uploaded;
  }
  refresh_views();
  return uploaded;
}

void DeviceGeometries::replace(const Scene& scene, std::span<const uint32_t> indices) {
  if (indices.empty()) return;
  for (const uint32_t index : indices) {
    DeviceGeometry replacement(device_, scene.geometries[index], scans_);
    retired_.emplace(geometries_[index].source().get(), std::move(geometries_[index]));
    geometries_[index] = std::move(replacement);
  }
  refresh_views();
}

DeviceGeometries::Posing DeviceGeometries::pose(const Playback& playback) {
  Posing posing;
  for (uint32_t index = 0; index < size(); ++index) {
    DeviceGeometry& geometry = geometries_[index];
    const bool was_deformed = geometry.is_deformed();
    std::optional<DeviceVertices> old = geometry.pose(device_, playback);
    if (!old) continue;
    retired_vertices_.push_back(std::move(*old));
    posing.deformed.push_back(index);
    posing.any_switched |= was_deformed != geometry.is_deformed();
  }
  if (!posing.deformed.empty()) refresh_views();
  return posing;
}

void DeviceGeometries::free_retired() {
  retired_.clear();
  retired_vertices_.clear();
}

void DeviceGeometries::refresh_views() {
  std::vector<GeometryView> views;
  views.reserve(size());
  primitives_.clear();
  for (const DeviceGeometry& geometry : geometries_)
    primitives_.push_back(views.emplace_back(geometry.view()).primitives);
  views_ = Buffer(device_, views);
  has_voxels_or_scans_ = std::ranges::any_of(
      primitives_, [](const PrimitiveSet& set) { return set.voxels || !set.scan.empty(); });
  splat_clouds_ =
      std::ranges::count_if(primitives_, [](const PrimitiveSet& set) { return set.scan.gaussians; });
}

}  // namespace glimmer
