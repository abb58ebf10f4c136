#include "glimmer/scene/derived/facets.h"

#include <algorithm>

#include "glimmer/scene/mesh_queries.h"
#include "glimmer/scene/sharp_edges.h"

namespace glimmer {
namespace {

/// One facet, as one of its vertices sees it.
struct FacetCorner {
  Vec3 normal;
  /// By area, so that a broad face stays flat beside a curve; and by angle, so that it does not matter how a
  /// facet was cut into triangles.
  float weight;
};

FacetCorner facet_corner(const Mesh& mesh, UVec3 corners, int corner) {
  const Vec3 a = mesh.positions[corners[(corner + 1) % 3]] - mesh.positions[corners[corner]];
  const Vec3 b = mesh.positions[corners[(corner + 2) % 3]] - mesh.positions[corners[corner]];
  const float area = length(cross(a, b));
  return {normalize_or(cross(a, b), Vec3(0.0f)), area * std::atan2(area, dot(a, b))};
}

Vec3 blended_normal(Vec3 own, std::span<const FacetCorner> fan) {
  constexpr size_t kLargestFan = 512;  // The time grows with its square.
  if (fan.size() > kLargestFan) return own;
  Vec3 total(0.0f);
  for (const auto& [normal, weight] : fan) {
    if (dot(normal, own) >= kSharpestSmoothCosine) total += weight * normal;
  }
  return normalize_or(total, own);
}

Mesh with_blended_normals(const Mesh& mesh) {
  const std::vector<uint32_t> welded = weld_vertices(mesh);
  std::vector<std::vector<FacetCorner>> fans(mesh.positions.size());
  for (const UVec3 corners : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner)
      fans[welded[corners[corner]]].push_back(facet_corner(mesh, corners, corner));
  }
  Mesh smooth;
  for (const UVec3 corners : mesh.triangles) {
    smooth.triangles.push_back(static_cast<uint32_t>(smooth.positions.size()) + UVec3(0, 1, 2));
    const Vec3 own = facet_corner(mesh, corners, 0).normal;
    for (const uint32_t vertex : {corners.x, corners.y, corners.z}) {
      smooth.positions.push_back(mesh.positions[vertex]);
      smooth.normals.push_back(blended_normal(own, fans[welded[vertex]]));
      if (!mesh.colors.empty()) smooth.colors.push_back(mesh.colors[vertex]);
      for (uint32_t set = 0; set < kUvSetCount; ++set) {
        if (!mesh.uvs[set].empty()) smooth.uvs[set].push_back(mesh.uvs[set][vertex]);
      }
    }
  }
  return smooth;
}

}  // namespace

void smooth_facets(Scene& scene, DerivationCache& cache) {
  const auto rounds_edges = [](const Material& material) { return material.parameters.edge_radius > 0.0f; };
  if (std::ranges::none_of(scene.materials, rounds_edges)) return;
  std::map<uint32_t, uint32_t> smoothed;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    check_node(scene, node);
    const uint32_t index = scene.nodes[node].geometry;
    if (index == kNone || !rounds_edges(scene.materials[scene.nodes[node].material])) continue;
    const SharedGeometry geometry = scene.geometries[index];
    const Mesh* mesh = geometry->as<Mesh>();
    if (!mesh || !mesh->normals.empty() || geometry->rig() || recipe_of(geometry)) continue;
    if (!smoothed.contains(index)) {
      const DerivationCache::Result& made = cache.find_or_make({{geometry}}, [&] {
        return DerivationCache::Result{std::make_shared<const Geometry>(with_blended_normals(*mesh))};
      });
      smoothed[index] = scene.geometries.push_back(made.front());
    }
    scene.nodes.edit(node).geometry = smoothed[index];
  }
}

}  // namespace glimmer
