#include <numeric>

#include <fmt/core.h>

#include "glimmer/io/gltf/accessor.h"
#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/import/triangulate.h"

namespace glimmer::gltf {
namespace {

using tinygltf::Primitive;

/// Empty if the primitive lacks the attribute.
template <class Vector>
std::vector<Vector> read_attribute(const Document& document, const Primitive& primitive,
                                   const std::string& name, int fewest_components = Vector::length()) {
  if (!primitive.attributes.contains(name)) return {};
  const int accessor = primitive.attributes.at(name);
  const std::vector<Vec4> vectors = read_vectors(document, accessor, fewest_components, Vector::length());
  const size_t vertex_count =
      document.at(document.model().accessors, {"accessors", primitive.attributes.at("POSITION")}).count;
  if (vectors.size() != vertex_count) {
    document.fail({"accessors", accessor},
                  fmt::format("it has {} values for {} vertices", vectors.size(), vertex_count));
  }
  return {vectors.begin(), vectors.end()};
}

std::vector<uint32_t> read_corners(const Document& document, const Primitive& primitive,
                                   size_t vertex_count) {
  if (primitive.indices < 0) {
    std::vector<uint32_t> in_order(vertex_count);
    std::iota(in_order.begin(), in_order.end(), 0u);
    return in_order;
  }
  std::vector<uint32_t> corners = read_indices(document, primitive.indices);
  for (const uint32_t corner : corners) {
    if (corner < vertex_count) continue;
    document.fail({"accessors", primitive.indices},
                  fmt::format("it uses vertex {}, and there are {}", corner, vertex_count));
  }
  return corners;
}

Mesh to_mesh(const Document& document, const Primitive& primitive, Place place) {
  Mesh mesh{.positions = read_attribute<Vec3>(document, primitive, "POSITION"),
            .normals = read_attribute<Vec3>(document, primitive, "NORMAL"),
            .colors = read_attribute<Vec4>(document, primitive, "COLOR_0", 3)};
  if (!mesh.normals.empty()) mesh.tangents = read_attribute<Vec4>(document, primitive, "TANGENT");
  for (uint32_t set = 0; set < kUvSetCount; ++set) {
    mesh.uvs[set] = read_attribute<Vec2>(document, primitive, fmt::format("TEXCOORD_{}", set));
  }

  const std::vector<uint32_t> corners = read_corners(document, primitive, mesh.positions.size());
  if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
    append_strip(corners, mesh.triangles);
  } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
    append_fan(corners, mesh.triangles);
  } else if (primitive.mode == TINYGLTF_MODE_TRIANGLES && corners.size() % 3 == 0) {
    for (size_t first = 0; first < corners.size(); first += 3) {
      mesh.triangles.emplace_back(corners[first], corners[first + 1], corners[first + 2]);
    }
  } else {
    document.fail(
        place, fmt::format("{} corners in mode {} are not whole triangles", corners.size(), primitive.mode));
  }
  return mesh;
}

}  // namespace

Meshes::Meshes(const Document& document, Import& import)
    : document_(document), import_(import), materials_(add_materials(document, import)) {}

const std::vector<Surface>& Meshes::surfaces(int mesh) {
  const auto [entry, is_new] = added_.try_emplace(mesh);
  if (!is_new) return entry->second;
  const Place place{"meshes", mesh};
  for (const Primitive& primitive : document_.at(document_.model().meshes, place).primitives) {
    if (!primitive.targets.empty()) import_.warn("morph targets are ignored");
    if (primitive.mode >= TINYGLTF_MODE_POINTS && primitive.mode <= TINYGLTF_MODE_LINE_STRIP) {
      import_.warn("lines and points are not drawn");
    } else if (!primitive.attributes.contains("POSITION")) {
      import_.warn("primitives without positions are not drawn");
    } else {
      entry->second.push_back(
          {import_.builder().add_geometry(to_mesh(document_, primitive, place)), material_of(primitive)});
    }
  }
  return entry->second;
}

uint32_t Meshes::material_of(const Primitive& primitive) {
  if (primitive.material >= 0) return document_.at(materials_, {"materials", primitive.material});
  // The specification's default is a white, fully rough metal.
  if (default_material_ == kNone)
    default_material_ = import_.builder().add_material("Default", metal(Vec3(1.0f), 1.0f));
  return default_material_;
}

}  // namespace glimmer::gltf
