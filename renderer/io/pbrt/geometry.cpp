#include "glimmer/io/pbrt/geometry.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/ply/ply.h"

namespace glimmer::pbrt {
namespace {

Mesh to_vertices(Piece& piece) {
  const Statement& shape = piece.shapes[0].statement;
  shape.ignore({"faceIndices"});
  RelativePoints relative = make_relative(shape.vectors<DVec3>("point3", "P"));
  piece.origin = relative.origin;
  Mesh mesh{.positions = std::move(relative.points), .normals = shape.vectors<Vec3>("normal", "N")};
  const size_t count = mesh.positions.size();
  for (const Vec2 uv : shape.vectors<Vec2>("point2", "uv")) mesh.uvs[0].push_back(flip_v(uv));
  for (const size_t given : {mesh.normals.size(), mesh.uvs[0].size()}) {
    if (given != 0 && given != count)
      shape.fail(fmt::format("it has {} normals or uvs for {} points", given, count));
  }
  return mesh;
}

/// The indices of triangles or patches. A lone one needs none.
template <class Corners>
std::vector<Corners> to_faces(const Statement& shape, size_t point_count) {
  for (const double index : shape.numbers("integer", "indices", Corners::length())) {
    if (index < 0.0 || index >= static_cast<double>(point_count) || index != std::floor(index)) {
      shape.fail(fmt::format("it uses point {}, and has {}", index, point_count));
    }
  }
  std::vector<Corners> faces = shape.vectors<Corners>("integer", "indices");
  if (faces.empty() && point_count == Corners::length()) faces.emplace_back(glm::uvec4(0, 1, 2, 3));
  if (faces.empty()) shape.fail(R"(it needs "point3 P" and "integer indices")");
  return faces;
}

Mesh to_triangle_mesh(Piece& piece) {
  Mesh mesh = to_vertices(piece);
  mesh.triangles = to_faces<UVec3>(piece.shapes[0].statement, mesh.positions.size());
  return mesh;
}

void append_patch(glm::uvec4 corners, const Mesh& source, Mesh& mesh) {
  constexpr uint32_t kCurvedSteps = 8;
  const auto at = [&](const auto& values, Vec2 uv) {
    return mix(mix(values[corners.x], values[corners.y], uv.x),
               mix(values[corners.z], values[corners.w], uv.x), uv.y);
  };
  const std::vector<Vec3>& points = source.positions;
  const Vec3 twist = points[corners.x] - points[corners.y] - points[corners.z] + points[corners.w];
  const uint32_t steps =
      length(twist) > 1e-3f * distance(points[corners.x], points[corners.w]) ? kCurvedSteps : 1;
  for (uint32_t row = 0; row <= steps; ++row) {
    for (uint32_t column = 0; column <= steps; ++column) {
      const auto here = static_cast<uint32_t>(mesh.positions.size());
      const Vec2 uv = Vec2(column, row) / static_cast<float>(steps);
      const Vec3 normal = cross(at(points, {1.0f, uv.y}) - at(points, {0.0f, uv.y}),
                                at(points, {uv.x, 1.0f}) - at(points, {uv.x, 0.0f}));
      mesh.positions.push_back(at(points, uv));
      mesh.normals.push_back(
          normalize_or(source.normals.empty() ? normal : at(source.normals, uv), Vec3(0.0f)));
      mesh.uvs[0].push_back(source.uvs[0].empty() ? flip_v(uv) : at(source.uvs[0], uv));
      if (row == steps || column == steps) continue;
      mesh.triangles.emplace_back(here, here + 1, here + steps + 2);
      mesh.triangles.emplace_back(here, here + steps + 2, here + steps + 1);
    }
  }
}

/// In pbrt, normals decide which side is the front. Here the winding does, so it is made to agree with them.
void orient(Mesh& mesh, bool reversed) {
  if (reversed) {
    for (Vec3& normal : mesh.normals) normal = -normal;
  }
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    UVec3& corners = mesh.triangles[index];
    bool flips = reversed;
    if (!mesh.normals.empty()) {
      const Vec3 normal = mesh.normals[corners.x] + mesh.normals[corners.y] + mesh.normals[corners.z];
      flips = dot(mesh.triangle(index).scaled_normal(), normal) < 0.0f;
    }
    if (flips) std::swap(corners.y, corners.z);
  }
}

Mesh to_ply_mesh(Piece& piece, const Import& import) {
  const Statement& shape = piece.shapes[0].statement;
  const std::string file = shape.text("string", "filename");
  if (file.empty()) shape.fail("it needs a \"string filename\"");
  try {
    RelativeMesh read = read_ply_mesh(import.resolve(file));
    piece.origin = read.origin;
    read.mesh.colors = {};  // pbrt does not use them.
    return std::move(read.mesh);
  } catch (const FileError& error) {
    shape.fail(error.what());
  }
}

/// Nothing for a kind of shape that is not supported.
std::optional<Mesh> to_mesh(Piece& piece, const Import& import) {
  const Statement& shape = piece.shapes[0].statement;
  const std::string& kind = shape.subject();
  Mesh mesh;
  if (kind == "disk" || kind == "cylinder" || kind == "sphere") return to_quadric_mesh(shape);
  if (kind == "curve") {
    for (const Placed& curve : piece.shapes) append_curve(curve.statement, mesh);
    return mesh;
  }
  if (kind == "bilinearmesh") {
    const Mesh source = to_vertices(piece);
    const std::vector<glm::uvec4> patches = to_faces<glm::uvec4>(shape, source.positions.size());
    for (const glm::uvec4 corners : patches) append_patch(corners, source, mesh);
    piece.primitive_count = static_cast<uint32_t>(patches.size());
    return mesh;
  }
  if (kind == "plymesh") {
    mesh = to_ply_mesh(piece, import);
  } else if (kind == "trianglemesh") {
    mesh = to_triangle_mesh(piece);
  } else if (kind == "loopsubdiv") {
    mesh = subdivide(to_triangle_mesh(piece), subdivision_levels(shape));
  } else {
    return std::nullopt;
  }
  piece.primitive_count = static_cast<uint32_t>(mesh.triangles.size());
  return mesh;
}

Areas measure(const Mesh& mesh, const Mat3& to_world) {
  Areas areas;
  const std::vector<Vec2>& uvs = mesh.uvs[0];
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const auto [a, b, c] = mesh.triangle(index);
    const float area = 0.5f * length(cross(to_world * (b - a), to_world * (c - a)));
    if (is_finite(area)) areas.world += area;
    if (uvs.empty()) continue;
    const UVec3 corners = mesh.triangles[index];
    const Vec2 to_b = uvs[corners.y] - uvs[corners.x];
    const Vec2 to_c = uvs[corners.z] - uvs[corners.x];
    areas.uv += 0.5f * std::abs(to_b.x * to_c.y - to_b.y * to_c.x);
  }
  return areas;
}

void make_sphere(Piece& piece) {
  const auto& [statement, attributes] = piece.shapes[0];
  const float radius = std::abs(statement.real("radius", 1.0f));
  const Sphere sphere{.radius = attributes.reversed ? -radius : radius};
  piece.geometry = std::make_shared<const Geometry>(ShapeSet{make_shape(sphere)});
  // Turns our sphere's pole and seam to where pbrt has them, so that textures lie the same way.
  piece.transform = {Mat3(Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0))};
  piece.areas = {sphere.area() * square(std::cbrt(determinant(attributes.transform.linear))), 1.0};
}

}  // namespace

Piece to_piece(std::span<const Placed> shapes, const Import& import) {
  const auto& [statement, attributes] = shapes[0];
  Piece piece{.shapes = shapes};
  if (statement.subject() == "sphere" && !is_partial_sphere(statement)) {
    make_sphere(piece);
  } else if (std::optional<Mesh> mesh = to_mesh(piece, import)) {
    orient(*mesh, attributes.reversed);
    piece.transform = translation(Vec3(piece.origin));
    piece.areas = measure(*mesh, attributes.transform.linear);
    piece.geometry = std::make_shared<const Geometry>(std::move(*mesh));
  }
  return piece;
}

}  // namespace glimmer::pbrt
