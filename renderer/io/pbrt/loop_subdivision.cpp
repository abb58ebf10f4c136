// Loop's scheme (1987), with Warren's weights as pbrt has them. A boundary becomes a cubic B-spline.
#include "glimmer/io/import/key_index.h"
#include "glimmer/io/pbrt/geometry.h"

namespace glimmer::pbrt {
namespace {

struct Edge {
  uint32_t from;
  uint32_t to;
  uint32_t face_count = 0;
  Vec3 opposite_total{0.0f};  ///< Of the third corner of each face.

  bool is_boundary() const { return face_count != 2; }
};

struct Topology {
  std::vector<Edge> edges;
  std::vector<UVec3> edges_of_triangles;  ///< Each starts at the corner of the same rank.
};

Topology find_edges(const Mesh& mesh) {
  Topology topology;
  KeyIndex index;
  for (const UVec3 corners : mesh.triangles) {
    UVec3& numbers = topology.edges_of_triangles.emplace_back();
    for (int corner = 0; corner < 3; ++corner) {
      const uint32_t from = corners[corner];
      const uint32_t to = corners[(corner + 1) % 3];
      const auto [number, is_new] = index.insert({min(from, to), max(from, to), 0, 0});
      Edge& edge = is_new ? topology.edges.emplace_back(Edge{from, to}) : topology.edges[number];
      ++edge.face_count;
      edge.opposite_total += mesh.positions[corners[(corner + 2) % 3]];
      numbers[corner] = number;
    }
  }
  return topology;
}

/// The neighbours that a vertex is smoothed toward: those along the boundary if it is on one, or else all.
struct Ring {
  Vec3 total{0.0f};
  uint32_t count = 0;
  bool is_boundary = false;

  void add(Vec3 neighbor, bool along_boundary) {
    if (along_boundary && !is_boundary) *this = {.is_boundary = true};
    if (along_boundary != is_boundary) return;
    total += neighbor;
    ++count;
  }

  /// How far the vertex moves toward the mean of the ring: in one step, or in all that are left.
  float pull(bool to_limit) const {
    if (is_boundary) return to_limit ? 2.0f / 5.0f : 1.0f / 4.0f;
    const float step = count == 3 ? 9.0f / 16.0f : 3.0f / 8.0f;
    return to_limit ? step / (step + 3.0f / 8.0f) : step;
  }
};

std::vector<Vec3> smoothed_positions(const Mesh& mesh, std::span<const Edge> edges, bool to_limit) {
  std::vector<Ring> rings(mesh.positions.size());
  for (const Edge& edge : edges) {
    rings[edge.from].add(mesh.positions[edge.to], edge.is_boundary());
    rings[edge.to].add(mesh.positions[edge.from], edge.is_boundary());
  }
  std::vector<Vec3> positions = mesh.positions;
  for (size_t vertex = 0; vertex < rings.size(); ++vertex) {
    const Ring& ring = rings[vertex];
    if (ring.count == 0) continue;
    positions[vertex] =
        mix(positions[vertex], ring.total / static_cast<float>(ring.count), ring.pull(to_limit));
  }
  return positions;
}

Mesh refine(const Mesh& coarse) {
  const auto [edges, edges_of_triangles] = find_edges(coarse);
  Mesh fine{.positions = smoothed_positions(coarse, edges, false)};
  for (const Edge& edge : edges) {
    const Vec3 ends = coarse.positions[edge.from] + coarse.positions[edge.to];
    fine.positions.push_back(edge.is_boundary() ? 0.5f * ends : (3.0f * ends + edge.opposite_total) / 8.0f);
  }
  for (size_t index = 0; index < coarse.triangles.size(); ++index) {
    const UVec3 corner = coarse.triangles[index];
    const UVec3 middle = edges_of_triangles[index] + static_cast<uint32_t>(coarse.positions.size());
    fine.triangles.insert(fine.triangles.end(), {{corner.x, middle.x, middle.z},
                                                 {corner.y, middle.y, middle.x},
                                                 {corner.z, middle.z, middle.y},
                                                 middle});
  }
  return fine;
}

}  // namespace

Mesh subdivide(Mesh mesh, uint32_t levels) {
  for (uint32_t level = 0; level < levels; ++level) mesh = refine(mesh);
  mesh.positions = smoothed_positions(mesh, find_edges(mesh).edges, true);
  mesh.normals.assign(mesh.positions.size(), Vec3(0.0f));
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Vec3 normal = mesh.triangle(index).scaled_normal();
    for (int corner = 0; corner < 3; ++corner) mesh.normals[mesh.triangles[index][corner]] += normal;
  }
  for (Vec3& normal : mesh.normals) normal = normalize_or(normal, Vec3(0.0f));
  return mesh;
}

}  // namespace glimmer::pbrt
