#include "glimmer/accel/placement.h"

namespace glimmer {
namespace {

/// Whether so much precision is lost on the way into this space that hits there could not be trusted.
bool is_nearly_singular(const Mat3& to_world, const Mat3& to_local) {
  constexpr float kWorstCondition = 1e4f;
  return max_component(transform_magnitudes(to_local, transform_magnitudes(to_world, Vec3(1.0f)))) >
         kWorstCondition;
}

}  // namespace

Instance make_instance(const Placement& placement, const PrimitiveSet& geometry) {
  const Mat3& to_world = placement.to_world.linear;
  // One that moves finds its inverse anew for each ray, and may well start from no size at all.
  const bool moves = placement.keys.segments > 0;
  const Mat3 to_local = moves ? Mat3(1.0f) : precise_inverse(to_world);
  const bool is_usable = !placement.hidden && is_finite(to_local) &&
                         (moves || !geometry.shapes.empty() || !is_nearly_singular(to_world, to_local));
  return {.to_world = placement.to_world,
          .to_local = is_usable ? to_local : Mat3(0.0f),
          .geometry = placement.geometry,
          .filtering = placement.filtering,
          .is_medium = placement.is_medium,
          .segments = static_cast<uint16_t>(placement.keys.segments),
          .first_key = placement.keys.first};
}

bool is_flattened(const Instance& instance) {
  const Mat3& m = instance.to_world.linear;
  if (instance.to_local != Mat3(0.0f)) return false;
  return length_squared(cross(m[0], m[1])) + length_squared(cross(m[1], m[2])) +
             length_squared(cross(m[2], m[0])) >
         0.0f;
}

}  // namespace glimmer
