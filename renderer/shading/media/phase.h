#pragma once

#include "glimmer/math/frame.h"
#include "glimmer/math/sampling.h"

namespace glimmer {

/// How a medium spreads the light that it scatters, after Henyey and Greenstein (1941).
struct HenyeyGreenstein {
  float mean_cosine;  ///< Of the angle by which light is turned; strictly between -1 and 1.

  /// By solid angle, for a turn with this cosine. It is also the density of sample().
  GLIMMER_HD float value(float cosine) const {
    const float g = mean_cosine;
    const float base = square(1.0f - g) + 2.0f * g * (1.0f - clamp(cosine, -1.0f, 1.0f));
    return (1.0f - square(g)) / (4.0f * kPi * base * std::sqrt(base));
  }

  /// The inverse of the distribution is rearranged so as not to divide by g, and so holds near zero too.
  GLIMMER_HD Vec3 sample(Vec3 onward, Vec2 u) const {
    const float g = mean_cosine;
    const float even = 2.0f * u.x - 1.0f;
    const float bent = 1.0f + g * even;
    const float cosine =
        (even + g) / bent + 0.5f * g * (1.0f - square(even)) * (1.0f - square(g)) / square(bent);
    return normalize(
        frame_about(onward).to_world({safe_sqrt(1.0f - square(cosine)) * unit_circle(u.y), cosine}));
  }
};

}  // namespace glimmer
