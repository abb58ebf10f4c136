// Shades a mesh as if its sharp edges had fillets.
#pragma once

#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// How far from its edge a fillet may begin, in radii. That is where it does between faces 60 degrees apart.
inline constexpr float kLongestFillet = 1.75f;

/// A point of a triangle. All of it is along the mesh's axes, at the world's scale.
struct FilletPoint {
  uint32_t triangle;
  Vec3 scale;
  Vec3 position;
  Vec3 normal;
  float radius;
};

/// The tangent of the angle by which one edge's fillet leans the normal, toward the face beyond it.
GLIMMER_HD Vec3 fillet_lean(const GeometryView& mesh, uint32_t edge, const FilletPoint& at) {
  const UVec3 corners = mesh.primitives.triangles[edge / 3];
  const uint32_t from = edge % 3 == 0 ? corners.x : edge % 3 == 1 ? corners.y : corners.z;
  const uint32_t to = edge % 3 == 0 ? corners.y : edge % 3 == 1 ? corners.z : corners.x;
  const Vec3 start = mesh.primitives.positions[from] * at.scale;
  const Vec3 along = mesh.primitives.positions[to] * at.scale - start;
  const float share = saturate(dot(at.position - start, along) / length_squared(along));
  const float gap = distance(at.position, start + share * along) / at.radius;
  if (!(gap < kLongestFillet)) return Vec3(0.0f);

  const Vec3 flat = mesh.primitives.triangle(edge / 3).scaled_normal();
  const Vec3 smooth = mesh.normals ? facing(mix(mesh.normals[from], mesh.normals[to], share), flat) : flat;
  const Vec3 beyond = normalize_or(smooth / at.scale, at.normal);
  const float cosine = dot(beyond, at.normal);
  const float half_turn = safe_sqrt((1.0f - cosine) / max(1.0f + cosine, 1e-6f));
  return max(min(half_turn, kLongestFillet) - gap, 0.0f) *
         normalize_or(beyond - cosine * at.normal, Vec3(0.0f));
}

/// The nearest edge leans the normal, and at a corner so does the nearest that runs another way.
GLIMMER_HD_OUTLINED Vec3 rounded_normal(const GeometryView& mesh, SharpEdges sharp, FilletPoint at) {
  Vec3 first(0.0f);
  Vec3 total = at.normal;
  GLIMMER_DONT_UNROLL
  for (int round = 0; round < 2; ++round) {
    Vec3 strongest(0.0f);
    for (uint32_t entry = sharp.starts[at.triangle]; entry < sharp.starts[at.triangle + 1]; ++entry) {
      Vec3 lean = fillet_lean(mesh, sharp.edges[entry], at);
      lean *= 1.0f - saturate(dot(first, normalize_or(lean, Vec3(0.0f))));
      if (length_squared(lean) > length_squared(strongest)) strongest = lean;
    }
    if (strongest == Vec3(0.0f)) break;
    total += strongest;
    first = normalize_or(strongest, Vec3(0.0f));
  }
  return total;
}

}  // namespace glimmer
