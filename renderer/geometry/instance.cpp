#include "glimmer/geometry/instance.h"

namespace glimmer {

void place_instance(Instance& instance, const Transform& to_world, KeyRange keys,
                    const PrimitiveSet& geometry) {
  // One that moves finds its inverse anew for each ray, and may well start from no size at all.
  const bool moves = keys.segments > 0;
  const Mat3 to_local = moves ? Mat3(1.0f) : precise_inverse(to_world.linear);
  const bool is_usable = is_finite(to_local) &&
                         (moves || geometry.has_shapes() || !is_nearly_singular(to_world.linear, to_local));
  instance.to_world = to_world;
  instance.to_local = is_usable ? to_local : Mat3(0.0f);
  instance.segments = static_cast<uint16_t>(keys.segments);
  instance.first_key = keys.first;
}

bool is_flattened(const Instance& instance) {
  const Mat3& m = instance.to_world.linear;
  if (instance.has_inverse()) return false;
  return length_squared(cross(m[0], m[1])) + length_squared(cross(m[1], m[2])) +
             length_squared(cross(m[2], m[0])) >
         0.0f;
}

}  // namespace glimmer
