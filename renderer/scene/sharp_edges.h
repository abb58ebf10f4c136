#pragma once

#include <vector>

#include "glimmer/scene/geometry.h"

namespace glimmer {

/// Faces that meet at a smaller angle, of about 26 degrees, belong to one curved surface.
inline constexpr float kSharpestSmoothCosine = 0.9f;

/// For each triangle of a mesh, the sharp edges of its own smooth face that are near it.
struct SharpEdgeLists {
  std::vector<uint32_t> starts;  ///< One for each triangle, and the end of the last.
  /// Each is three times the triangle beyond the edge, plus that triangle's corner at which the edge starts.
  std::vector<uint32_t> edges;
};

/// An edge is sharp if the two triangles that share it are shaded with clearly different normals.
SharpEdgeLists find_sharp_edges(const Mesh& mesh, float reach);

}  // namespace glimmer
