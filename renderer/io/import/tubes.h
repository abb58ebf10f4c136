// Lines have no surface that a ray could meet, so they are drawn as tubes.
#pragma once

#include <span>

#include "glimmer/scene/geometry.h"

namespace glimmer {

/// Appends a ring of `sides` vertices with normals for each point, and the triangles between the rings.
void append_tube(std::span<const Vec3> line, std::span<const float> radii, uint32_t sides, Mesh& mesh);

/// For lines that state no width. They are about three pixels across when these points fill the window.
float thin_radius(std::span<const Vec3> points);

using Segment = glm::uvec2;

/// Closed tubes along segments between the vertices of `points`, which pass on their colours and UVs. `radii`
/// has one for each vertex. Segments that follow each other share a tube unless they turn sharply.
Mesh to_tubes(const Mesh& points, std::span<const Segment> segments, std::span<const float> radii);

}  // namespace glimmer
