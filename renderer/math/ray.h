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

/// Which hit a ray asks for.
enum class Query : uint8_t {
  /// The hit with the lowest t. Ties go to the lowest instance and primitive, so the answer depends neither
  /// on the tree nor on the order in which it is searched.
  Closest,
  /// Whichever hit is found first.
  Any,
};

}  // namespace glimmer
