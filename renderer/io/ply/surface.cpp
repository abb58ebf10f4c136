#include "glimmer/io/ply/surface.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/key_index.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/import/triangulate.h"

namespace glimmer::ply {
namespace {

namespace fs = std::filesystem;

bool is_index(double value, size_t count) {
  return value >= 0.0 && value < static_cast<double>(count) && value == std::floor(value);
}

bool is_uniform(std::span<const Vec4> colors) {
  return std::ranges::all_of(colors, [&](Vec4 color) { return color == colors[0]; });
}

Mesh to_vertices(std::span<const Element> elements, const fs::path& path) {
  const Element* vertices = find_element(elements, "vertex");
  Mesh mesh = vertices ? gather_vertices(*vertices) : Mesh{};
  if (mesh.positions.empty()) throw FileError(path, "there are no vertices with x, y and z");
  return mesh;
}

/// Calls visit(row, corners) for each polygon or, in a "tristrips" element, for each strip: -1 ends one.
template <class Visitor>
void for_each_face(const Element* faces, size_t vertex_count, const fs::path& path, Visitor visit) {
  if (!faces || faces->count == 0) return;
  const Property* lists = find_property(*faces, {"vertex_indices", "vertex_index"}, true);
  if (!lists) throw FileError(path, "element " + faces->name, "it has no list named vertex_indices");
  const bool holds_strips = faces->name == "tristrips";
  std::vector<uint32_t> corners;
  std::span<const double> rest = lists->values;
  for (size_t row = 0; row < faces->count; ++row) {
    for (const double index : rest.first(lists->lengths[row])) {
      if (is_index(index, vertex_count)) {
        corners.push_back(static_cast<uint32_t>(index));
      } else if (holds_strips && index == -1.0) {
        visit(row, corners);
        corners.clear();
      } else {
        throw FileError(path, fmt::format("{} {}", faces->name, row),
                        fmt::format("it uses vertex {}, and there are {}", index, vertex_count));
      }
    }
    visit(row, corners);
    corners.clear();
    rest = rest.subspan(lists->lengths[row]);
  }
}

/// Builds meshes face by face, with a vertex for each distinct combination of position, uv and colour.
class FaceMeshBuilder {
 public:
  FaceMeshBuilder(const Element& faces, Mesh vertices, size_t texture_count, const fs::path& path)
      : vertices_(std::move(vertices)),
        uv_lists_(find_property(faces, {"texcoord"}, true)),
        texture_numbers_(texture_count > 1 ? find_property(faces, {"texnumber"}) : nullptr),
        meshes_(std::max<size_t>(texture_count, 1)),
        indices_(meshes_.size()),
        path_(path) {
    // MeshLab writes both vertex and face colours, and fills the unused kind with one value. Face colours are
    // not trusted if a row has surplus values, which shift the columns.
    if (is_uniform(vertices_.colors) && !faces.has_undeclared_values) face_colors_ = gather_colors(faces);
    if (!vertices_.colors.empty() && is_uniform(face_colors_)) face_colors_.clear();
    if (uv_lists_) next_uvs_ = uv_lists_->values;
  }

  void add_face(size_t row, std::span<uint32_t> corners) {
    const std::span<const double> uvs = take_uvs(row, corners.size());
    const size_t texture = texture_of(row);
    Mesh& mesh = meshes_[texture];
    for (size_t corner = 0; corner < corners.size(); ++corner) {
      const uint32_t vertex = corners[corner];
      const Vec2 uv = uvs.empty() ? Vec2(0.0f) : Vec2(uvs[2 * corner], uvs[2 * corner + 1]);
      const auto [number, is_new] = indices_[texture].insert(
          {vertex, float_bits(uv.x), float_bits(uv.y), face_colors_.empty() ? 0 : row});
      if (is_new) add_vertex(vertex, uv, row, mesh);
      corners[corner] = number;
    }
    append_polygon(corners, mesh.positions, mesh.triangles);
  }

  std::vector<Mesh> finish() && { return std::move(meshes_); }

 private:
  std::span<const double> take_uvs(size_t row, size_t corner_count) {
    const std::span<const double> uvs = next_uvs_.first(uv_lists_ ? uv_lists_->lengths[row] : 0);
    if (!uvs.empty() && uvs.size() != 2 * corner_count) {
      throw FileError(path_, fmt::format("face {}", row),
                      fmt::format("it has {} texcoord values for {} corners", uvs.size(), corner_count));
    }
    next_uvs_ = next_uvs_.subspan(uvs.size());
    return uvs;
  }

  /// MeshLab writes -1 for a face that no photograph covers.
  size_t texture_of(size_t row) const {
    const double number = texture_numbers_ ? texture_numbers_->at(row) : 0.0;
    if (number == -1.0) return 0;
    if (is_index(number, meshes_.size())) return static_cast<size_t>(number);
    throw FileError(path_, fmt::format("face {}", row),
                    fmt::format("it uses texture {}, and there are {}", number, meshes_.size()));
  }

  void add_vertex(uint32_t vertex, Vec2 uv, size_t row, Mesh& mesh) const {
    mesh.positions.push_back(vertices_.positions[vertex]);
    if (!vertices_.normals.empty()) mesh.normals.push_back(vertices_.normals[vertex]);
    if (uv_lists_) {
      mesh.uvs[0].push_back(flip_v(uv));
    } else if (!vertices_.uvs[0].empty()) {
      mesh.uvs[0].push_back(vertices_.uvs[0][vertex]);
    }
    if (!face_colors_.empty()) {
      mesh.colors.push_back(face_colors_[row]);
    } else if (!vertices_.colors.empty()) {
      mesh.colors.push_back(vertices_.colors[vertex]);
    }
  }

  Mesh vertices_;
  const Property* uv_lists_;
  const Property* texture_numbers_;
  std::vector<Vec4> face_colors_;
  std::span<const double> next_uvs_;
  std::vector<Mesh> meshes_;
  std::vector<KeyIndex> indices_;
  const fs::path& path_;
};

bool has_face_attributes(const Element* faces) {
  return faces && faces->count > 0 &&
         (find_property(*faces, {"texcoord"}, true) ||
          find_property(*faces, {"red", "diffuse_red", "r", "texnumber"}));
}

}  // namespace

Mesh to_mesh(std::span<const Element> elements, const fs::path& path) {
  Mesh mesh = to_vertices(elements, path);
  for_each_face(
      find_element(elements, "face"), mesh.positions.size(), path,
      [&](size_t, std::span<uint32_t> corners) { append_polygon(corners, mesh.positions, mesh.triangles); });
  for_each_face(find_element(elements, "tristrips"), mesh.positions.size(), path,
                [&](size_t, std::span<uint32_t> corners) { append_strip(corners, mesh.triangles); });
  return mesh;
}

std::vector<Mesh> to_meshes_by_texture(std::span<const Element> elements, size_t texture_count,
                                       const fs::path& path) {
  const Element* faces = find_element(elements, "face");
  const Element* strips = find_element(elements, "tristrips");
  if (!has_face_attributes(faces) || (strips && strips->count > 0)) {
    std::vector<Mesh> meshes(std::max<size_t>(texture_count, 1));
    meshes[0] = to_mesh(elements, path);
    return meshes;
  }
  Mesh vertices = to_vertices(elements, path);
  const size_t vertex_count = vertices.positions.size();
  FaceMeshBuilder builder(*faces, std::move(vertices), texture_count, path);
  for_each_face(faces, vertex_count, path,
                [&](size_t row, std::span<uint32_t> corners) { builder.add_face(row, corners); });
  return std::move(builder).finish();
}

}  // namespace glimmer::ply
