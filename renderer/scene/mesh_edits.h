// New geometry made from old. Each function keeps every attribute that it does not speak of.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// For each geometry that wears a texture but has no UVs, the axis of its own space that points upward.
std::vector<std::optional<Vec3>> find_meshes_lacking_uvs(const Scene& scene);

/// Gives a mesh texture coordinates by projecting each triangle onto the side of a cube that it faces most.
/// The cube is as wide as the mesh is long, and its sides show the texture upright if `up` is up.
Geometry with_box_uvs(const Geometry& geometry, Vec3 up);

/// Moves a mesh or a set of spheres along its normals. A closed surface stays closed.
Geometry offset_surface(const Geometry& geometry, float distance);

/// How finely to cut a mesh up, in the world's units.
struct Grading {
  Transform to_world;
  Bounds focus;
  float finest = 0.0f;  ///< The length that an edge at the focus may keep.

  bool operator==(const Grading&) const = default;
};

/// The same surface in triangles that grow with their distance from the focus, with no T-junctions.
Mesh subdivide_toward(Mesh mesh, const Grading& grading);

}  // namespace glimmer
