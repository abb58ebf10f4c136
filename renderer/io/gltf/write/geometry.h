#pragma once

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
};

/// Writes each geometry's data, mended to meet glTF's rules. Analytic shapes become triangles or points.
std::vector<GeometryAccessors> write_geometries(const Scene& scene, Output& output);

/// Fills in the first `count` sets of texture coordinates with what the renderer uses in their absence.
void provide_uv_sets(GeometryAccessors& accessors, uint32_t count, Output& output);

}  // namespace glimmer::gltf
