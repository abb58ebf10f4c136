#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// A right-handed orthonormal basis.
struct Frame {
  Vec3 x;
  Vec3 y;
  Vec3 z;

  GLIMMER_HD Vec3 to_local(Vec3 v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  GLIMMER_HD Vec3 to_world(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
};

/// Some frame whose z is the given unit vector (Duff et al. 2017).
GLIMMER_HD Frame frame_about(Vec3 z) {
  const float sign = std::copysign(1.0f, z.z);
  const float a = -1.0f / (sign + z.z);
  const float b = z.x * z.y * a;
  return {{1.0f + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

}  // namespace glimmer
