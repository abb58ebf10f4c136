#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// The points origin + t * direction for t in [t_min, t_max]. The direction need not have unit length.
struct alignas(16) Ray {
  Vec3 origin{0.0f};
  float t_min = 0.0f;
  Vec3 direction{0.0f};
  float t_max = kInfinity;
};

}  // namespace glimmer
