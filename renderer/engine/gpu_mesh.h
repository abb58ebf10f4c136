// Makes a mesh of a caller's arrays on a GPU, without a copy to the host.
#pragma once

#include "glimmer/device/atomic.h"
#include "glimmer/device/device.h"
#include "glimmer/scene/geometry.h"

namespace glimmer {

/// Dense rows on the device. An attribute that the mesh lacks is null.
struct MeshRows {
  uint32_t vertex_count = 0;
  uint32_t triangle_count = 0;
  const float* positions = nullptr;
  const float* normals = nullptr;
  const float* uvs = nullptr;
  const float* colors = nullptr;
  uint32_t color_channels = 4;  ///< With three, it is opaque.
  const int32_t* triangles = nullptr;
  const int64_t* wide_triangles = nullptr;  ///< Unless null, they take the place of those.
};

/// Throws std::invalid_argument if a number is not finite, or an index is out of range. The result keeps the
/// queue for itself.
std::shared_ptr<const GpuMesh> read_mesh(const Device& queue, const MeshRows& rows);

/// How many bad rows each array has.
struct MeshFaults {
  uint32_t positions, normals, uvs, colors, triangles;
};

/// Of some consecutive triangles.
struct TriangleSummary {
  Bounds bounds;
  float largest = 0.0f;
  Triangle first;
};

namespace kernels {

struct ReadVertices {
  MeshRows rows;
  Vec3* positions;
  Vec3* normals;
  Vec2* uvs;
  Vec4* colors;
  MeshFaults* faults;

  GLIMMER_HD void operator()(uint32_t index) const {
    const auto read = [index](const float* numbers, uint32_t width, uint32_t& fault_count) {
      Vec4 row(1.0f);
      for (uint32_t column = 0; column < width; ++column)
        row[column] = numbers[size_t{width} * index + column];
      if (!is_finite(Vec3(row)) || !is_finite(row.w)) atomic_add(fault_count, 1);
      return row;
    };
    positions[index] = read(rows.positions, 3, faults->positions);
    if (normals) normals[index] = normalize_or(Vec3(read(rows.normals, 3, faults->normals)), Vec3(0.0f));
    if (uvs) uvs[index] = read(rows.uvs, 2, faults->uvs);
    if (colors) colors[index] = read(rows.colors, rows.color_channels, faults->colors);
  }
};

struct ReadTriangles {
  MeshRows rows;
  UVec3* triangles;
  MeshFaults* faults;

  GLIMMER_HD void operator()(uint32_t index) const {
    for (int corner = 0; corner < 3; ++corner) {
      const size_t place = size_t{3} * index + corner;
      const int64_t vertex = rows.wide_triangles ? rows.wide_triangles[place] : rows.triangles[place];
      if (vertex < 0 || vertex >= rows.vertex_count) atomic_add(faults->triangles, 1);
      triangles[index][corner] = static_cast<uint32_t>(vertex);
    }
  }
};

/// Each summary is of an equal share of the finer ones or, if there are none, of the triangles.
struct SummarizeTriangles {
  const Vec3* positions;
  std::span<const UVec3> triangles;
  std::span<const TriangleSummary> finer;
  std::span<TriangleSummary> summaries;

  GLIMMER_HD void operator()(uint32_t index) const {
    const size_t count = finer.empty() ? triangles.size() : finer.size();
    const size_t first = index * count / summaries.size();
    TriangleSummary all = summary_of(first);
    for (size_t item = first + 1; item < (index + size_t{1}) * count / summaries.size(); ++item) {
      const TriangleSummary next = summary_of(item);
      all = {merge(all.bounds, next.bounds), max(all.largest, next.largest), all.first};
    }
    summaries[index] = all;
  }

  GLIMMER_HD TriangleSummary summary_of(size_t item) const {
    if (!finer.empty()) return finer[item];
    const UVec3 corners = triangles[item];
    const Triangle triangle{positions[corners.x], positions[corners.y], positions[corners.z]};
    const Bounds box = triangle.bounds();
    return is_within_reach(box) ? TriangleSummary{box, max_component(box.size()), triangle}
                                : TriangleSummary{.first = triangle};
  }
};

}  // namespace kernels
}  // namespace glimmer
