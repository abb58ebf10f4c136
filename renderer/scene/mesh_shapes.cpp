#include "glimmer/scene/mesh_shapes.h"

namespace glimmer {
namespace {

void append_quad(Mesh& mesh, Vec3 center, Vec3 across, Vec3 up) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
    mesh.positions.push_back(center + (corner.x - 0.5f) * across + (corner.y - 0.5f) * up);
    mesh.uvs[0].emplace_back(corner.x, 1.0f - corner.y);
  }
  mesh.triangles.push_back(first + UVec3(0, 1, 2));
  mesh.triangles.push_back(first + UVec3(0, 2, 3));
}

/// For each vertex of a grid, the first one at the same place: along a seam, or at a pole.
std::vector<uint32_t> find_twins(const Mesh& mesh, uint32_t columns, uint32_t rows) {
  Bounds bounds;
  for (const Vec3 position : mesh.positions) bounds = merge(bounds, position);
  const float tolerance = 1e-5f * length(bounds.size());
  std::vector<uint32_t> twins(mesh.positions.size());
  for (uint32_t index = 0; index < twins.size(); ++index) {
    twins[index] = index;
    const auto join = [&](uint32_t other) {
      if (distance(mesh.positions[index], mesh.positions[other]) < tolerance) twins[index] = twins[other];
    };
    join(index - index % columns);
    if (index / columns == rows - 1) join(index % columns);
  }
  return twins;
}

}  // namespace

Mesh make_quad(Vec3 center, Vec3 across, Vec3 up) {
  Mesh mesh;
  append_quad(mesh, center, across, up);
  return mesh;
}

Mesh make_box(Vec3 size) {
  Mesh mesh;
  const Mat3 edges = scaling(size).linear;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0f, 1.0f}) {
      append_quad(mesh, 0.5f * side * edges[axis], side * edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
    }
  }
  return mesh;
}

Mesh make_surface(uint32_t steps_u, uint32_t steps_v, const std::function<Vec3(float, float)>& surface) {
  Mesh mesh;
  const uint32_t columns = steps_u + 1;
  for (uint32_t row = 0; row <= steps_v; ++row) {
    for (uint32_t column = 0; column < columns; ++column) {
      const Vec2 uv = Vec2(column, row) / Vec2(steps_u, steps_v);
      mesh.positions.push_back(surface(uv.x, uv.y));
      mesh.uvs[0].emplace_back(uv.x, 1.0f - uv.y);
      if (row == steps_v || column == steps_u) continue;
      const uint32_t corner = row * columns + column;
      mesh.triangles.emplace_back(corner, corner + 1, corner + columns + 1);
      mesh.triangles.emplace_back(corner, corner + columns + 1, corner + columns);
    }
  }

  const std::vector<uint32_t> twins = find_twins(mesh, columns, steps_v + 1);
  for (uint32_t index = 0; index < twins.size(); ++index)
    mesh.positions[index] = mesh.positions[twins[index]];
  std::vector<Vec3> sums(twins.size(), Vec3(0.0f));
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Vec3 normal = mesh.triangle(index).scaled_normal();
    for (int corner = 0; corner < 3; ++corner) sums[twins[mesh.triangles[index][corner]]] += normal;
  }
  for (const uint32_t twin : twins) mesh.normals.push_back(normalize_or(sums[twin], {0, 1, 0}));
  return mesh;
}

}  // namespace glimmer
