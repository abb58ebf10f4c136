// A path that scatters in fog right beside a small lamp gains light without bound, which leaves fireflies all
// over a picture. So for indirect light, the inverse square is levelled to its mean within a small sphere
// around the lamp. That moves light about within the sphere and keeps its sum. The sphere shrinks as a
// photon's does.
#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

struct HaloBlur {
  /// The first radius is no more than these shares of its distance from the eye and of the mean free path.
  static constexpr float kAngle = 0.04f;
  static constexpr float kOpticalDepth = 0.1f;

  Vec3 eye{0.0f};
  float angle = 0.0f;  ///< Zero for no blur.
  float largest_radius = 0.0f;

  /// What to multiply the light from `lamp` by, at a point of a medium.
  GLIMMER_HD float factor(Vec3 point, Vec3 lamp) const {
    const float radius = min(angle * distance(lamp, eye), largest_radius);
    const float distance_squared = length_squared(lamp - point);
    return distance_squared < square(radius) ? 3.0f * distance_squared / square(radius) : 1.0f;
  }
};

}  // namespace glimmer
