// Shape statements as geometry. These throw FileError, and may run on any thread.
#pragma once

#include "glimmer/io/pbrt/description.h"

namespace glimmer::pbrt {

struct Areas {
  double world = 0.0;
  double uv = 0.0;
};

/// What becomes one node: a shape, or a run of curves that have the same attributes.
struct Piece {
  std::span<const Placed> shapes;
  std::shared_ptr<const Geometry> geometry;  ///< Null for a kind of shape that is not supported.
  Transform transform;                       ///< From the geometry's space to the shape's.
  Areas areas;
  uint32_t primitive_count = 1;  ///< As pbrt would count them.
  DVec3 origin{0.0};             ///< What a mesh is relative to. `transform` includes it.
};

Piece to_piece(std::span<const Placed> shapes, const Import& import);

/// A disk, a cylinder or part of a sphere.
Mesh to_quadric_mesh(const Statement& shape);

/// Whether a sphere is cut by zmin, zmax or phimax.
bool is_partial_sphere(const Statement& sphere);

/// Adds a curve as a thin tube.
void append_curve(const Statement& curve, Mesh& mesh);

/// Applies Loop's scheme `levels` times, and moves the vertices onto the limit surface, with its normals.
Mesh subdivide(Mesh mesh, uint32_t levels);

/// The "levels" of a loopsubdiv shape.
inline uint32_t subdivision_levels(const Statement& shape) { return shape.integer("levels", 3, 0, 16); }

}  // namespace glimmer::pbrt
