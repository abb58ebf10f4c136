// Questions about one geometry, answered on the host by looking at every primitive.
#pragma once

#include <optional>
#include <vector>

#include "glimmer/math/ray.h"
#include "glimmer/scene/geometry.h"

namespace glimmer {

/// For each vertex, the lowest-numbered one at the same position. Flat shading and texture seams split
/// vertices.
std::vector<uint32_t> weld_vertices(const Mesh& mesh);

struct SurfaceCrossing {
  float t;
  bool from_front;
};

/// Where a ray in the geometry's own space first meets its triangles or shapes.
std::optional<SurfaceCrossing> first_crossing(const Geometry& geometry, const Ray& ray);

/// The volume that the mesh encloses about `center`, which is negative if it faces inward.
double signed_volume(const Mesh& mesh, Vec3 center);

}  // namespace glimmer
