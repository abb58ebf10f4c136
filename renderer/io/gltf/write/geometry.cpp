#include "glimmer/io/gltf/write/geometry.h"

#include <fmt/format.h>

#include "glimmer/io/gltf/write/rigs.h"
#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer::gltf {
namespace {

/// Larger sets of shapes are written as points, even if they are not point clouds.
constexpr size_t kMaxShapesAsTriangles = 1 << 16;

template <class Vector>
Json describe(const std::vector<Vector>& values, Output& output) {
  return describe_values<Vector>(values, ComponentCode::Float, Vector::length(), kVertexTarget, output);
}

template <class Vector, class Sanitize>
uint32_t write_attribute(std::vector<Vector> values, Sanitize sanitize, Output& output) {
  if (values.empty()) return kNone;
  for (Vector& value : values) value = sanitize(value);
  return output.add("accessors", describe(values, output));
}

uint32_t write_colors(const std::vector<Vec4>& colors, Output& output) {
  const auto sanitize = [](Vec4 c) {
    return Vec4(saturate(c.r), saturate(c.g), saturate(c.b), saturate(c.a));
  };
  return write_attribute(colors, sanitize, output);
}

/// glTF allows only unit normals, so a vertex whose normal is zero takes that of one of its triangles.
std::vector<Vec3> complete_normals(const Mesh& mesh) {
  std::vector<Vec3> normals = mesh.normals;
  for (Vec3& normal : normals) normal = normalize_or(normal, Vec3(0.0f));
  for (size_t index = 0; !normals.empty() && index < mesh.triangles.size(); ++index) {
    for (int corner = 0; corner < 3; ++corner) {
      Vec3& normal = normals[mesh.triangles[index][corner]];
      if (normal == Vec3(0.0f)) normal = normalize_or(mesh.triangle(index).scaled_normal(), normal);
    }
  }
  return normals;
}

GeometryAccessors write_mesh(const Mesh& mesh, Output& output) {
  std::vector<UVec3> triangles = mesh.triangles;
  std::erase_if(triangles, [&](UVec3 corners) {
    return !is_finite(mesh.positions[corners.x] + mesh.positions[corners.y] + mesh.positions[corners.z]);
  });
  if (triangles.empty()) return {};
  const auto unit = [](Vec3 direction) { return normalize_or(direction, {0, 1, 0}); };
  const auto unit_tangent = [&](Vec4 tangent) {
    return Vec4(unit(tangent), tangent.w < 0.0f ? -1.0f : 1.0f);
  };
  const auto finite_uv = [](Vec2 uv) { return is_finite(uv.x + uv.y) ? uv : Vec2(0.0f); };
  return {.vertex_count = static_cast<uint32_t>(mesh.positions.size()),
          .indices = output.add("accessors", describe_values<UVec3>(triangles, ComponentCode::UnsignedInt, 1,
                                                                    kIndexTarget, output)),
          .positions = write_positions(mesh.positions, output),
          .normals = write_attribute(complete_normals(mesh), unit, output),
          .tangents = mesh.normals.empty() ? kNone : write_attribute(mesh.tangents, unit_tangent, output),
          .colors = write_colors(mesh.colors, output),
          .uvs = {write_attribute(mesh.uvs[0], finite_uv, output),
                  write_attribute(mesh.uvs[1], finite_uv, output)}};
}

/// Scanners mark a missing return with NaN, and glTF allows none.
GeometryAccessors write_points(const Geometry& geometry, const std::function<Vec4(uint32_t)>& color_of,
                               Output& output) {
  std::vector<Vec3> centers;
  std::vector<Vec4> colors;
  const Scan* scan = geometry.as<Scan>();
  for (uint32_t index = 0; index < geometry.primitive_count(); ++index) {
    const Vec3 center = geometry.primitive_bounds(index).center();
    if (!is_finite(center)) continue;
    centers.push_back(scan ? scan->data->points[index].center : center);
    if (color_of) colors.push_back(color_of(index));
  }
  if (centers.empty()) return {};
  return {.vertex_count = static_cast<uint32_t>(centers.size()),
          .positions = write_positions(std::move(centers), output),
          .colors = write_colors(colors, output)};
}

GeometryAccessors write_balls_as_points(const Geometry& geometry, Output& output) {
  output.warn(
      fmt::format("spheres in sets of more than {} become points, without a size", kMaxShapesAsTriangles));
  if (geometry.shape_colors().empty()) return write_points(geometry, nullptr, output);
  return write_points(geometry, [&](uint32_t index) { return geometry.shape_colors()[index]; }, output);
}

GeometryAccessors write_scan(const Geometry& geometry, const Scan& scan, Output& output) {
  const ScanColors colors = scan.colors();
  if (scan.has_splats()) {
    output.warn("splats become coloured points");
    return write_points(
        geometry,
        [&](uint32_t index) { return Vec4(min(colors.of_splat(index, {0, 0, 1}), Vec3(1.0f)), 1.0f); },
        output);
  }
  if (scan.style.size != 1.0f || colors.source == PointColors::Height)
    output.warn("the size of points, and their colours by height, are left out");
  if (colors.source == PointColors::None || colors.source == PointColors::Height)
    return write_points(geometry, nullptr, output);
  return write_points(geometry, [&](uint32_t index) { return colors.of_point(index, {}, {}); }, output);
}

constexpr size_t kMaxVoxelFaces = 4'000'000;

void append_face(const Voxel& voxel, VoxelFace face, Mesh& mesh) {
  const auto edge = [&](uint32_t turn) {
    return with_component(Vec3(0.0f), (face.axis + turn) % 3, static_cast<float>(voxel.side()));
  };
  const Vec3 corner = face.of(voxel.bounds()).lower;
  const Vec3 across = edge(face.is_upper ? 1 : 2);
  const Vec3 along = edge(face.is_upper ? 2 : 1);
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(),
                        {corner, corner + across, corner + across + along, corner + along});
  mesh.triangles.insert(mesh.triangles.end(), {first + UVec3(0, 1, 2), first + UVec3(0, 2, 3)});
  mesh.colors.resize(mesh.positions.size(), Vec4(voxel.linear_color(), 1.0f));
}

/// Two triangles for each face that no neighbour covers. Returns nothing if there are too many faces.
std::optional<Mesh> voxel_faces(const VoxelTree& tree) {
  std::vector<VoxelFace> faces;
  for (uint32_t primitive = 0; primitive < VoxelFace::kCount * tree.voxels().size(); ++primitive) {
    const VoxelFace face = VoxelFace::of_primitive(primitive);
    if (!tree.is_covered(face)) faces.push_back(face);
    if (faces.size() > kMaxVoxelFaces) return std::nullopt;
  }
  Mesh mesh;
  for (const VoxelFace face : faces) append_face(tree.voxels()[face.voxel], face, mesh);
  return mesh;
}

GeometryAccessors write_voxels(const VoxelTree& tree, Output& output) {
  const std::optional<Mesh> faces = voxel_faces(tree);
  output.warn(faces ? "voxels become triangles" : "voxels that show over 4 million faces are left out");
  return faces ? write_mesh(*faces, output) : GeometryAccessors{};
}

/// A unit sphere with the UVs of the analytic one. It is as fine as it can be while `count` of them fit the
/// triangle budget.
Mesh make_uv_sphere(float count) {
  constexpr float kTriangleBudget = 1 << 21;
  const auto rows =
      static_cast<uint32_t>(clamp(std::sqrt(0.25f * kTriangleBudget / max(count, 1.0f)), 4.0f, 64.0f));
  return make_surface(2 * rows, rows, [](float u, float v) {
    const float longitude = 2.0f * kPi * (u - 0.5f);
    const float ring = std::sin(kPi * v);
    return Vec3(ring * std::sin(longitude), -std::cos(kPi * v), ring * std::cos(longitude));
  });
}

/// Projects the sphere's vertices onto the shape.
template <class Kind>
void append_shape(const Kind& shape, const Mesh& sphere, Mesh& mesh) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  const Bounds bounds = shape.bounds();
  for (const Vec3 direction : sphere.positions) {
    mesh.positions.push_back(shape.project(bounds.center() + direction * bounds.size()));
    mesh.normals.push_back(shape.normal(mesh.positions.back()));
  }
  mesh.uvs[0].insert(mesh.uvs[0].end(), sphere.uvs[0].begin(), sphere.uvs[0].end());
  const bool is_hollow = dot(mesh.normals.back(), sphere.positions.back()) < 0.0f;
  for (const UVec3 corners : sphere.triangles) {
    mesh.triangles.push_back(first + (is_hollow ? UVec3(corners.x, corners.z, corners.y) : corners));
  }
}

Mesh tessellate(const ShapeSet& shapes, const std::vector<Vec4>& colors, const Mesh& sphere) {
  Mesh mesh;
  for (size_t index = 0; index < shapes.size(); ++index) {
    visit_shape(shapes[index], [&](const auto& shape) { append_shape(shape, sphere, mesh); });
    if (!colors.empty()) mesh.colors.resize(mesh.positions.size(), colors[index]);
  }
  return mesh;
}

GeometryAccessors write_rigged_mesh(const Mesh& mesh, const Geometry& geometry, Output& output) {
  const Rig* rig = writable_rig(geometry);
  if (!rig) {
    if (geometry.rig()) output.warn("a skin whose own node is animated keeps its rest pose");
    return write_mesh(mesh, output);
  }
  GeometryAccessors written = write_mesh(in_bind_pose(mesh, *rig), output);
  write_rig(*rig, written, output);
  return written;
}

}  // namespace

uint32_t write_positions(std::vector<Vec3> positions, Output& output) {
  Bounds bounds;
  for (Vec3& position : positions) {
    if (!is_finite(position)) position = Vec3(0.0f);
    bounds = merge(bounds, position);
  }
  return output.add("accessors",
                    describe(positions, output).add("min", bounds.lower).add("max", bounds.upper));
}

std::vector<GeometryAccessors> write_geometries(const Scene& scene, Output& output) {
  std::vector<bool> in_use(scene.geometries.size());
  for (const Node& node : scene.nodes) {
    if (node.geometry != kNone) in_use[node.geometry] = true;
  }
  float tessellated = 0.0f;
  for (uint32_t index = 0; index < in_use.size(); ++index) {
    const ShapeSet* shapes = scene.geometries[index]->as<ShapeSet>();
    if (in_use[index] && shapes && shapes->size() <= kMaxShapesAsTriangles) tessellated += shapes->size();
  }
  const Mesh sphere = make_uv_sphere(tessellated);
  std::vector<GeometryAccessors> written(in_use.size());
  for (uint32_t index = 0; index < in_use.size(); ++index) {
    if (!in_use[index]) continue;
    const Geometry& geometry = *scene.geometries[index];
    written[index] =
        geometry.visit([&](const Mesh& mesh) { return write_rigged_mesh(mesh, geometry, output); },
                       [&](const ShapeSet& shapes) {
                         if (shapes.size() > kMaxShapesAsTriangles)
                           return write_balls_as_points(geometry, output);
                         output.warn("spheres become triangles");
                         return write_mesh(tessellate(shapes, geometry.shape_colors(), sphere), output);
                       },
                       [&](const VoxelTree& tree) { return write_voxels(tree, output); },
                       [&](const Scan& scan) { return write_scan(geometry, scan, output); },
                       [](const Grid&) { return GeometryAccessors{}; });  // glTF has no volumes.
  }
  return written;
}

void provide_uv_sets(GeometryAccessors& accessors, uint32_t count, Output& output) {
  auto& [first, second] = accessors.uvs;
  if (first == kNone && (count > 0 || second != kNone))
    first = output.add("accessors", describe(std::vector(accessors.vertex_count, Vec2(0.0f)), output));
  if (second == kNone && count > 1) second = first;
}

}  // namespace glimmer::gltf
