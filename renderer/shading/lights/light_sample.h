#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

struct LightSample {
  Vec3 radiance{0.0f};
  float pdf = 0.0f;      ///< By solid angle. Zero if there is no sample.
  Vec3 direction{0.0f};  ///< Toward the light; unit length.
  bool is_distant = true;
  Vec3 shadow_end{0.0f};  ///< Unless distant: a point just short of the light.
};

}  // namespace glimmer
