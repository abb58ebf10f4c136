// Geometry and its placement, as tracers and shading both see them.
#pragma once

#include <span>

#include "glimmer/geometry/motion.h"
#include "glimmer/math/scan.h"
#include "glimmer/math/shapes/shape.h"
#include "glimmer/math/transform.h"
#include "glimmer/math/triangle.h"

namespace glimmer {

struct VoxelTreeView;

/// Triangles, shapes, voxels or a scan, never two kinds, in device memory.
struct PrimitiveSet {
  std::span<const Vec3> positions;
  std::span<const UVec3> triangles;
  std::span<const Shape> shapes;
  const VoxelTreeView* voxels = nullptr;  ///< They are their own tree, and so count for nothing in size().
  Bounds bounds;
  ScanView scan;
  float radius = kInfinity;  ///< No primitive is further from the middle of the bounds.

  GLIMMER_HD uint32_t size() const {
    return static_cast<uint32_t>(triangles.size() + shapes.size() + scan.points.size());
  }

  /// A scan's points are shapes too.
  GLIMMER_HD bool has_shapes() const { return !shapes.empty() || !scan.empty(); }
  GLIMMER_HD Shape shape(uint32_t index) const {
    return scan.empty() ? shapes[index] : make_shape(scan.sphere(index));
  }

  GLIMMER_HD Triangle triangle(uint32_t index) const {
    const UVec3 corners = triangles[index];
    return {positions[corners.x], positions[corners.y], positions[corners.z]};
  }
};

/// Which hits on an instance may not count, so that a tracer must ask the HitFilter about them.
enum class Filtering : uint8_t { None = 0, Backs = 2, All = 3 };

/// A PrimitiveSet placed in the world.
struct alignas(16) Instance {
  Transform to_world;   ///< As the shutter opens.
  Mat3 to_local{1.0f};  ///< The inverse of to_world's linear part, or zero if it has none to trust.
  uint32_t geometry = 0;
  Filtering filtering = Filtering::None;
  bool is_hidden : 1 = false;  ///< No ray meets it, but it keeps its number.
  bool is_medium : 1 = false;  ///< It only bounds a medium, so rays that look for a surface pass it by.
  uint16_t segments = 0;       ///< With `first_key`, a KeyRange.
  uint32_t first_key = 0;

  bool operator==(const Instance&) const = default;

  bool is_surface() const { return !is_hidden && !is_medium; }
  GLIMMER_HD bool has_inverse() const { return to_local[0] != Vec3(0.0f); }
  GLIMMER_HD bool moves() const { return segments > 0; }
  GLIMMER_HD KeyRange key_range() const { return {first_key, segments}; }

  GLIMMER_HD Vec3 point_to_local(Vec3 point) const { return to_local * (point - to_world.translation); }

  /// Takes a unit normal to the world's normal of the same side, scaled by how much the surface's area grows.
  GLIMMER_HD Vec3 scaled_world_normal(Vec3 normal) const {
    const Mat3& m = to_world.linear;
    const Mat3 cofactors(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return cofactors * (dot(m[0], cofactors[0]) < 0.0f ? -normal : normal);
  }
};
static_assert(sizeof(Instance) == 96);

/// Whether so much precision is lost on the way into this space that hits there could not be trusted.
GLIMMER_HD bool is_nearly_singular(const Mat3& to_world, const Mat3& to_local) {
  constexpr float kWorstCondition = 1e4f;
  return max_component(transform_magnitudes(to_local, transform_magnitudes(to_world, Vec3(1.0f)))) >
         kWorstCondition;
}

/// Sets the instance's transform and its keys, and works out the inverse.
void place_instance(Instance& instance, const Transform& to_world, KeyRange keys,
                    const PrimitiveSet& geometry);

/// Whether it is squashed into a plane and still has some area. No ray can be taken into its space, so a
/// tracer must hold its primitives in the world's.
bool is_flattened(const Instance& instance);

}  // namespace glimmer
