// Cutting meshes with planes. Every attribute is kept.
#pragma once

#include <functional>

#include "glimmer/math/transform.h"
#include "glimmer/scene/geometry.h"

namespace glimmer {

/// Its front is where the height is above zero.
struct Plane {
  Vec3 normal;  ///< Of any length.
  float offset;

  float height(Vec3 point) const { return dot(normal, point) + offset; }
  Plane flipped() const { return {-normal, -offset}; }
};

/// The plane whose height at a point is that coordinate of the transformed point.
Plane coordinate_plane(const Transform& transform, int axis);

/// Where the edge between two points on either side of the plane meets it. It is the same to the last bit
/// whichever comes first, so triangles that share an edge still do once they are cut.
Vec3 crossing_point(Vec3 a, Vec3 b, const Plane& plane);

/// What is behind the plane or in it.
Mesh clip_mesh(Mesh mesh, const Plane& plane);

/// Those triangles, with only the vertices that they use.
Mesh select_triangles(const Mesh& mesh, const std::function<bool(uint32_t)>& is_wanted);

/// `more` must have the attributes of `mesh`, unless either is empty.
void append_mesh(Mesh& mesh, const Mesh& more);

/// Only the triangles and the normals, which a flat mesh is given, in another space. The front stays the
/// front.
Mesh transformed_surface(const Mesh& mesh, const Transform& transform);

}  // namespace glimmer
