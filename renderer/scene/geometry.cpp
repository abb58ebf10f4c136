#include "glimmer/scene/geometry.h"

#include <stdexcept>
#include <string>

#include "glimmer/scene/grid.h"
#include "glimmer/scene/rig.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

void check_attribute(const char* name, size_t count, size_t vertex_count) {
  if (count == 0 || count == vertex_count) return;
  throw std::invalid_argument("a mesh has " + std::to_string(count) + " " + name + " for " +
                              std::to_string(vertex_count) + " vertices");
}

void check_mesh(const Mesh& mesh) {
  const size_t vertex_count = mesh.positions.size();
  check_attribute("normals", mesh.normals.size(), vertex_count);
  check_attribute("tangents", mesh.tangents.size(), vertex_count);
  check_attribute("colours", mesh.colors.size(), vertex_count);
  for (const auto& uvs : mesh.uvs) check_attribute("texture coordinates", uvs.size(), vertex_count);
  for (const UVec3& corners : mesh.triangles) {
    const uint32_t highest = max(max(corners.x, corners.y), corners.z);
    if (highest < vertex_count) continue;
    throw std::invalid_argument("a triangle uses vertex " + std::to_string(highest) + " of a mesh that has " +
                                std::to_string(vertex_count));
  }
}

/// Vertices that no triangle draws may make it larger than it need be.
float radius_about(Vec3 center, std::span<const Vec3> positions) {
  float largest = 0.0f;
  for (const Vec3 position : positions) largest = max(length_squared(position - center), largest);
  // The squares of a tiny mesh's lengths have lost their digits.
  return largest > 1e-30f ? std::sqrt(largest) : kInfinity;
}

}  // namespace

Geometry::Geometry(Mesh mesh) {
  check_mesh(mesh);
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Triangle triangle = mesh.triangle(index);
    const Bounds box = triangle.bounds();
    if (!is_finite(triangle.a + triangle.b + triangle.c) || !is_within_reach(box)) continue;
    bounds_ = merge(bounds_, box);
    largest_triangle_ = max(largest_triangle_, max_component(box.size()));
  }
  radius_ = radius_about(bounds_.center(), mesh.positions);
  primitives_ = std::make_shared<const Mesh>(std::move(mesh));
}

Geometry::Geometry(std::shared_ptr<const GpuMesh> mesh)
    : on_gpu_(std::move(mesh)),
      bounds_(on_gpu_->view().bounds),
      largest_triangle_(on_gpu_->view().largest_triangle) {}

Geometry::Geometry(Mesh mesh, std::shared_ptr<const Rig> rig) : Geometry(std::move(mesh)) {
  if (rig) check_rig(*rig, *as<Mesh>());
  rig_ = std::move(rig);
}

Geometry::Geometry(ShapeSet shapes, std::vector<Vec4> colors) : shape_colors_(std::move(colors)) {
  if (!shape_colors_.empty() && shape_colors_.size() != shapes.size()) {
    throw std::invalid_argument("a set of shapes needs one colour for each, or none");
  }
  for (const Shape& shape : shapes) {
    const Bounds box = shape_bounds(shape);
    if (is_finite(box.size()) && is_within_reach(box)) bounds_ = merge(bounds_, box);
  }
  primitives_ = std::make_shared<const ShapeSet>(std::move(shapes));
}

Geometry::Geometry(std::shared_ptr<const VoxelTree> voxels) {
  if (!voxels) throw std::invalid_argument("a geometry's voxels are missing");
  bounds_ = voxels->bounds();
  primitives_ = std::move(voxels);
}

Geometry::Geometry(std::shared_ptr<const Grid> grid) {
  if (!grid) throw std::invalid_argument("a geometry's grid is missing");
  check_grid(*grid);
  const Bounds box = transform_bounds(grid->placement, {Vec3(0.0f), Vec3(1.0f)});
  if (is_within_reach(box)) bounds_ = box;
  primitives_ = std::move(grid);
}

Geometry::Geometry(Scan scan) {
  check_scan(scan);
  const ScanView view = scan.view();
  for (uint32_t index = 0; index < scan.size(); ++index) {
    const Bounds box = view.bounds(index);
    if (is_within_reach(box)) bounds_ = merge(bounds_, box);
  }
  // Points reach beyond their centres, which alone might all lie in a plane.
  const Bounds& core = scan.data->core;
  if (!core.empty() && core.size() != Vec3(0.0f))
    core_bounds_ = overlap(bounds_, padded(core, Vec3(0.01f * length(core.size()))));
  primitives_ = std::make_shared<const Scan>(std::move(scan));
}

bool Geometry::is_mesh_without_uvs() const {
  if (on_gpu_) return on_gpu_->view().uvs[0].empty();
  return is_mesh() && as<Mesh>()->uvs[0].empty();
}

uint32_t Geometry::primitive_count() const {
  if (on_gpu_) return static_cast<uint32_t>(on_gpu_->view().triangles.size());
  return static_cast<uint32_t>(
      visit([](const Mesh& mesh) { return mesh.triangles.size(); },
            [](const ShapeSet& shapes) { return shapes.size(); },
            [](const VoxelTree& tree) { return VoxelFace::kCount * tree.voxels().size(); },
            [](const Grid&) { return size_t{0}; }, [](const Scan& scan) { return size_t{scan.size()}; }));
}

float Geometry::primitive_area(uint32_t index) const {
  return visit([&](const Mesh& mesh) { return mesh.triangle(index).area(); },
               [&](const ShapeSet& shapes) {
                 return visit_shape(shapes[index], [](const auto& shape) { return shape.area(); });
               },
               [&](const VoxelTree& tree) {
                 const VoxelFace face = VoxelFace::of_primitive(index);
                 return tree.is_covered(face) ? 0.0f : square(tree.voxels()[face.voxel].side());
               },
               [](const Grid&) { return 0.0f; },
               [&](const Scan& scan) {
                 return scan.view().bounds(index).empty() ? 0.0f : scan.view().sphere(index).area();
               });
}

Bounds Geometry::primitive_bounds(uint32_t index) const {
  return visit([&](const Mesh& mesh) { return mesh.triangle(index).bounds(); },
               [&](const ShapeSet& shapes) { return shape_bounds(shapes[index]); },
               [&](const VoxelTree& tree) {
                 const VoxelFace face = VoxelFace::of_primitive(index);
                 return face.of(tree.voxels()[face.voxel].bounds());
               },
               [](const Grid&) { return Bounds{}; },
               [&](const Scan& scan) { return scan.view().bounds(index); });
}

Triangle Geometry::spot_triangle(uint32_t index) const {
  if (!on_gpu_) return as<Mesh>()->triangle(index);
  const std::vector<Triangle>& samples = on_gpu_->view().samples;
  return samples[index * samples.size() / primitive_count()];
}

Bounds Geometry::spot_bounds(uint32_t index) const {
  return on_gpu_ ? spot_triangle(index).bounds() : primitive_bounds(index);
}

}  // namespace glimmer
