#include <fmt/core.h>

#include "glimmer/io/import/parallel.h"
#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/materials.h"
#include "glimmer/io/ply/ply.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

template <class Vector>
std::vector<Vector> vectors(const Statement& shape, std::string_view type, std::string_view name) {
  const std::span<const double> numbers = shape.numbers(type, name, Vector::length());
  std::vector<Vector> result(numbers.size() / Vector::length());
  for (size_t index = 0; index < numbers.size(); ++index) {
    result[index / Vector::length()][index % Vector::length()] =
        static_cast<typename Vector::value_type>(numbers[index]);
  }
  return result;
}

Mesh to_triangle_mesh(const Statement& shape) {
  Mesh mesh{.positions = vectors<Vec3>(shape, "point3", "P"), .normals = vectors<Vec3>(shape, "normal", "N")};
  const size_t count = mesh.positions.size();
  for (const Vec2 uv : vectors<Vec2>(shape, "point2", "uv")) mesh.uvs[0].push_back(flip_v(uv));
  for (const size_t given : {mesh.normals.size(), mesh.uvs[0].size()}) {
    if (given != 0 && given != count)
      shape.fail(fmt::format("it has {} normals or uvs for {} points", given, count));
  }
  for (const double index : shape.numbers("integer", "indices", 3)) {
    if (index < 0.0 || index >= static_cast<double>(count) || index != std::floor(index)) {
      shape.fail(fmt::format("it uses point {}, and has {}", index, count));
    }
  }
  mesh.triangles = vectors<UVec3>(shape, "integer", "indices");
  if (mesh.triangles.empty() && count == 3) mesh.triangles = {{0, 1, 2}};
  if (mesh.triangles.empty()) shape.fail("it needs \"point3 P\" and \"integer indices\"");
  return mesh;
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

Mesh to_ply_mesh(const Statement& shape, const Import& import) {
  const std::string file = shape.text("string", "filename");
  if (file.empty()) shape.fail("it needs a \"string filename\"");
  if (file.ends_with(".gz"))
    shape.fail(excerpt(file) + " is compressed; unpack it with gunzip and drop the .gz");
  Mesh mesh = read_ply_mesh(import.resolve(file));
  mesh.colors = {};  // pbrt does not use them.
  return mesh;
}

/// Null for a kind of shape that is not supported.
std::shared_ptr<const Geometry> to_geometry(const Placed& shape, const Import& import) {
  const Statement& statement = shape.statement;
  const std::string& kind = statement.subject();
  if (kind == "sphere") {
    const float radius = std::abs(statement.real("radius", 1.0f));
    const Sphere sphere{.radius = shape.attributes.reversed ? -radius : radius};
    return std::make_shared<const Geometry>(ShapeSet{make_shape(sphere)});
  }
  if (kind != "plymesh" && kind != "trianglemesh") return nullptr;
  Mesh mesh = kind == "plymesh" ? to_ply_mesh(statement, import) : to_triangle_mesh(statement);
  orient(mesh, shape.attributes.reversed);
  return std::make_shared<const Geometry>(std::move(mesh));
}

Transform placement(const Placed& shape) {
  if (shape.statement.subject() != "sphere") return shape.attributes.transform;
  // Turns our sphere's pole and seam to where pbrt has them, so that textures lie the same way.
  return shape.attributes.transform * Transform{Mat3(Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0))};
}

/// Shapes have no names, so they borrow that of their file or their material.
std::string name_of(const Statement& shape, const Material& material) {
  std::string file = shape.text("string", "filename");
  std::ranges::replace(file, '\\', '/');
  return file.empty() ? material.name : std::filesystem::path(file).stem().string();
}

void add_instances(const Description& description, std::span<const std::vector<Node>> objects,
                   Import& import) {
  for (const auto& [statement, attributes] : description.instances) {
    const auto object = description.objects.find(statement.subject());
    if (object == description.objects.end())
      statement.fail(excerpt(statement.subject()) + " is never defined");
    const uint32_t group = import.add_node({.name = statement.subject(), .transform = attributes.transform});
    for (Node part : objects[object->second]) {
      part.parent = group;
      import.add_node(std::move(part));
    }
  }
}

}  // namespace

void add_shapes(const Description& description, Import& import) {
  const std::vector<Placed>& shapes = description.shapes;
  std::vector<std::shared_ptr<const Geometry>> geometries(shapes.size());
  run_jobs(shapes.size(), [&](size_t index) { geometries[index] = to_geometry(shapes[index], import); });

  Materials materials(description, import);
  std::vector<std::vector<Node>> objects(description.objects.size());
  for (size_t index = 0; index < shapes.size(); ++index) {
    const auto& [statement, attributes] = shapes[index];
    if (!geometries[index]) {
      report_substitute(statement, statement.subject(), "left out", import);
      continue;
    }
    const uint32_t material = materials.of(shapes[index]);
    report_unread(statement, import);
    if (material == kNone) continue;

    Node node{.name = name_of(statement, import.scene().materials[material]),
              .transform = placement(shapes[index]),
              .geometry = import.scene().geometries.push_back(geometries[index]),
              .material = material};
    if (attributes.object == kNone) {
      import.add_node(std::move(node));
    } else {
      objects[attributes.object].push_back(std::move(node));
    }
  }
  add_instances(description, objects, import);
}

}  // namespace glimmer::pbrt
