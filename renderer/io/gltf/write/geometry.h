#pragma once

#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/write/output.h"
#include "glimmer/scene/scene.h"

namespace glimmer::gltf {

/// The accessors of one geometry. Each is kNone where there is no such data.
struct GeometryAccessors {
  uint32_t vertex_count = 0;
  uint32_t indices = kNone;  ///< Without them the vertices are points.
  uint32_t positions = kNone;
  uint32_t normals = kNone;
  uint32_t tangents = kNone;
  uint32_t colors = kNone;
  std::array<uint32_t, kUvSetCount> uvs{kNone, kNone};
  std::vector<std::pair<uint32_t, uint32_t>> influences;  ///< The joints and the weights of each set.
  Json targets = Json::array();
  Json weights = Json::array();  ///< Of those morph targets.
};

/// Writes floats, or vectors of any numbers. Returns an accessor whose elements have `width` of those
/// numbers.
template <class Value>
Json describe_values(std::span<const Value> values, ComponentCode component, size_t width, uint32_t target,
                     Output& output) {
  const size_t component_size = component == ComponentCode::UnsignedShort ? 2 : 4;
  return Json::object()
      .add("bufferView", output.add_buffer_view(std::as_bytes(values), target))
      .add("componentType", static_cast<uint32_t>(component))
      .add("type", width == 16 ? "MAT4" : kVectorTypes[width - 1])
      .add("count", values.size_bytes() / (component_size * width));
}

/// Writes positions with their bounds. Those that are not finite become zero.
uint32_t write_positions(std::vector<Vec3> positions, Output& output);

/// Writes each geometry's data, corrected to meet glTF's rules. Analytic shapes become triangles or points.
std::vector<GeometryAccessors> write_geometries(const Scene& scene, Output& output);

/// Fills in the first `count` sets of texture coordinates with what the renderer uses in their absence.
void provide_uv_sets(GeometryAccessors& accessors, uint32_t count, Output& output);

}  // namespace glimmer::gltf
