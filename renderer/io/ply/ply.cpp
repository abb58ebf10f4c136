#include "glimmer/io/ply/ply.h"

#include <fmt/core.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/import/triangulate.h"
#include "glimmer/io/ply/elements.h"
#include "glimmer/io/read_file.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;
using ply::Element;
using ply::Property;

/// The spellings that exporters have for one thing.
using Names = std::initializer_list<std::string_view>;

const Element* find_element(std::span<const Element> elements, std::string_view name) {
  const auto found = std::ranges::find(elements, name, &Element::name);
  return found == elements.end() ? nullptr : &*found;
}

const Property* find_property(const Element& element, Names names, bool is_list = false) {
  const auto found = std::ranges::find_if(element.properties, [&](const Property& property) {
    return property.length_type.has_value() == is_list && std::ranges::count(names, property.name) > 0;
  });
  return found == element.properties.end() ? nullptr : &*found;
}

/// One vector for each row, or none if a component is missing.
template <class Vector>
std::vector<Vector> gather(const Element& element, std::initializer_list<Names> components) {
  std::vector<const Property*> columns;
  for (const Names names : components) {
    if (!columns.emplace_back(find_property(element, names))) return {};
  }
  std::vector<Vector> vectors(element.count);
  for (size_t row = 0; row < element.count; ++row) {
    for (int axis = 0; axis < Vector::length(); ++axis) {
      vectors[row][axis] = static_cast<float>(columns[axis]->values[row]);
    }
  }
  return vectors;
}

std::vector<Vec4> gather_colors(const Element& vertices) {
  const Names red{"red", "diffuse_red", "r"};
  const std::vector<Vec3> encoded =
      gather<Vec3>(vertices, {red, {"green", "diffuse_green", "g"}, {"blue", "diffuse_blue", "b"}});
  if (encoded.empty()) return {};

  const ply::Type type = find_property(vertices, red)->type;
  float white = type == ply::Type::Uint16 ? 65535.0f : 255.0f;
  if (type == ply::Type::Float || type == ply::Type::Double) white = 1.0f;
  std::vector<Vec4> colors;
  colors.reserve(encoded.size());
  for (const Vec3 color : encoded) {
    colors.emplace_back(srgb_to_linear(min(max(color / white, Vec3(0.0f)), Vec3(1.0f))), 1.0f);
  }
  return colors;
}

Mesh to_vertices(const Element& vertices) {
  Mesh mesh{.positions = gather<Vec3>(vertices, {{"x"}, {"y"}, {"z"}}),
            .normals = gather<Vec3>(vertices, {{"nx"}, {"ny"}, {"nz"}}),
            .colors = gather_colors(vertices)};
  mesh.uvs[0] =
      gather<Vec2>(vertices, {{"u", "s", "texture_u", "texture_s"}, {"v", "t", "texture_v", "texture_t"}});
  for (Vec2& uv : mesh.uvs[0]) uv = flip_v(uv);
  return mesh;
}

/// Each row of `faces` is a polygon or, in a "tristrips" element, strips with -1 between them.
void add_faces(const Element& faces, Mesh& mesh, const fs::path& path) {
  const Property* lists = find_property(faces, {"vertex_indices", "vertex_index"}, true);
  if (!lists) throw FileError(path, "element " + faces.name, "it has no list named vertex_indices");
  const bool holds_strips = faces.name == "tristrips";
  std::vector<uint32_t> corners;
  const auto end_face = [&] {
    holds_strips ? append_strip(corners, mesh.triangles)
                 : append_polygon(corners, mesh.positions, mesh.triangles);
    corners.clear();
  };

  std::span<const double> rest = lists->values;
  for (size_t row = 0; row < faces.count; ++row) {
    for (const double index : rest.first(lists->lengths[row])) {
      if (holds_strips && index == -1.0) {
        end_face();
      } else if (index >= 0.0 && index < static_cast<double>(mesh.positions.size()) &&
                 index == std::floor(index)) {
        corners.push_back(static_cast<uint32_t>(index));
      } else {
        throw FileError(path, fmt::format("{} {}", faces.name, row),
                        fmt::format("it uses vertex {}, and there are {}", index, mesh.positions.size()));
      }
    }
    end_face();
    rest = rest.subspan(lists->lengths[row]);
  }
}

Mesh to_mesh(std::span<const Element> elements, const fs::path& path) {
  const Element* vertices = find_element(elements, "vertex");
  Mesh mesh = vertices ? to_vertices(*vertices) : Mesh{};
  if (mesh.positions.empty()) throw FileError(path, "there are no vertices with x, y and z");
  for (const std::string_view name : {"face", "tristrips"}) {
    const Element* faces = find_element(elements, name);
    if (faces && faces->count > 0) add_faces(*faces, mesh, path);
  }
  return mesh;
}

}  // namespace

void read_ply(std::string_view bytes, Import& import) {
  const std::vector<Element> elements = ply::parse_elements(bytes, import.path());
  Mesh mesh = to_mesh(elements, import.path());
  if (mesh.triangles.empty()) import.warn("points without faces are not drawn");
  if (std::ranges::any_of(elements, &Element::has_undeclared_values)) {
    import.warn("some lines have more values than the header declares; the last ones are ignored");
  }
  if (const Element* faces = find_element(elements, "face")) {
    if (find_property(*faces, {"texcoord"}, true)) import.warn("texture coordinates on faces are ignored");
    if (find_property(*faces, {"red"})) import.warn("colours on faces are ignored");
  }

  const uint32_t material = import.builder().add_material("Default", plain_material(!mesh.colors.empty()));
  import.builder().add_mesh(import.path().stem(), std::move(mesh), material);
}

Mesh read_ply_mesh(const fs::path& path) { return to_mesh(ply::parse_elements(read_file(path), path), path); }

}  // namespace glimmer
