#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "glimmer/math/shapes/shape.h"
#include "glimmer/math/triangle.h"
#include "glimmer/scene/on_gpu.h"
#include "glimmer/scene/scan.h"

namespace glimmer {

struct Grid;
struct Rig;
struct VoxelTree;

inline constexpr uint32_t kUvSetCount = 2;

/// Indexed triangles. Each optional attribute is either empty or has one value for every position.
struct Mesh {
  std::vector<Vec3> positions;
  std::vector<UVec3> triangles;  ///< Counter-clockwise seen from the front, which is glass's outside.
  std::vector<Vec3> normals;     ///< Without them the mesh is faceted.
  std::vector<Vec4> tangents;    ///< As in glTF: w is the bitangent's sign.
  std::vector<Vec4> colors;      ///< Linear; they multiply the base colour and the opacity.
  std::array<std::vector<Vec2>, kUvSetCount> uvs;  ///< (0, 0) is an image's top left.

  Triangle triangle(size_t index) const {
    const UVec3 corners = triangles[index];
    return {positions[corners.x], positions[corners.y], positions[corners.z]};
  }
};

/// A Mesh's arrays on a GPU, which have been checked, and what the host needs to know of them.
struct GpuMeshView {
  std::span<const Vec3> positions;
  std::span<const UVec3> triangles;
  std::span<const Vec3> normals;
  std::span<const Vec4> tangents;
  std::span<const Vec4> colors;
  std::array<std::span<const Vec2>, kUvSetCount> uvs;
  Bounds bounds;
  float largest_triangle = 0.0f;
  std::vector<Triangle> samples;  ///< Some triangles, at even steps through them all.
};

using GpuMesh = OnGpu<GpuMeshView, Mesh>;

using ShapeSet = std::vector<Shape>;

/// One function object made of several, to visit a variant with a lambda for each of its kinds.
template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

/// Primitives in a space of their own. It cannot change once made, so scenes and threads share it freely.
class Geometry {
 public:
  /// Throws std::invalid_argument if an index or an attribute's length is wrong: no such mesh can reach the
  /// device.
  explicit Geometry(Mesh mesh);
  /// `mesh` is what shows while nothing plays. Also throws if the rig does not fit it.
  Geometry(Mesh mesh, std::shared_ptr<const Rig> rig);
  /// It counts as a Mesh, which visit() and as() download.
  explicit Geometry(std::shared_ptr<const GpuMesh> mesh);
  explicit Geometry(std::shared_ptr<const VoxelTree> voxels);
  explicit Geometry(std::shared_ptr<const Grid> grid);
  explicit Geometry(Scan scan);
  /// `colors` is empty or has one for each shape. They act as a mesh's do.
  explicit Geometry(ShapeSet shapes, std::vector<Vec4> colors = {});

  /// Calls the function that takes this geometry's kind: Mesh, ShapeSet, VoxelTree, Grid or Scan. Code that
  /// treats every kind uses this, so that it stops compiling when a kind is added.
  template <class... Functions>
  decltype(auto) visit(Functions&&... functions) const {
    const Overloaded function{std::forward<Functions>(functions)...};
    if (on_gpu_) return function(on_gpu_->on_host());
    return std::visit([&](const auto& held) -> decltype(auto) { return function(*held); }, primitives_);
  }

  /// Null unless the geometry is of this kind. It is for features that only one kind has.
  template <class Kind>
  const Kind* as() const {
    if constexpr (std::is_same_v<Kind, Mesh>) {
      if (on_gpu_) return &on_gpu_->on_host();
    }
    const auto* held = std::get_if<std::shared_ptr<const Kind>>(&primitives_);
    return held ? held->get() : nullptr;
  }

  /// Null unless it is a mesh that was given on a GPU.
  const GpuMesh* on_gpu() const { return on_gpu_.get(); }
  bool is_mesh() const { return on_gpu_ || as<Mesh>(); }
  bool is_mesh_without_uvs() const;

  /// What deforms the mesh as a clip plays, if anything does.
  const Rig* rig() const { return rig_.get(); }
  const std::vector<Vec4>& shape_colors() const { return shape_colors_; }

  /// Triangles, shapes, points, splats, or the faces of voxels. A grid has none.
  uint32_t primitive_count() const;
  /// Zero for a face that another voxel covers.
  float primitive_area(uint32_t index) const;
  Bounds primitive_bounds(uint32_t index) const;

  /// These are for spot checks, which are not worth a download: a mesh on a GPU gives a triangle near that
  /// one in its list.
  Triangle spot_triangle(uint32_t index) const;
  Bounds spot_bounds(uint32_t index) const;

  /// Covers the primitives whose coordinates are finite and within reach. The others are never drawn.
  const Bounds& bounds() const { return bounds_; }
  /// The same without a scan's strays, for framing and placing it.
  const Bounds& core_bounds() const { return core_bounds_.empty() ? bounds_ : core_bounds_; }
  /// No primitive is further from the middle of bounds(). It is infinite if that has not been measured.
  float radius() const { return radius_; }
  /// The longest side of the box around any one triangle.
  float largest_triangle() const { return largest_triangle_; }

 private:
  std::variant<std::shared_ptr<const Mesh>, std::shared_ptr<const ShapeSet>, std::shared_ptr<const VoxelTree>,
               std::shared_ptr<const Grid>, std::shared_ptr<const Scan>>
      primitives_;
  std::shared_ptr<const GpuMesh> on_gpu_;  ///< Unless it is null, it stands in for those.
  std::shared_ptr<const Rig> rig_;
  std::vector<Vec4> shape_colors_;
  Bounds bounds_;
  Bounds core_bounds_;
  float radius_ = kInfinity;
  float largest_triangle_ = 0.0f;
};

}  // namespace glimmer
