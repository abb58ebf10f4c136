#pragma once

#include "glimmer/math/color.h"

namespace glimmer {

/// What a pixel's samples say of a quantity that should be smooth across a surface.
struct alignas(16) Estimate {
  Vec3 mean{0.0f};
  float mean_square = -1.0f;  ///< Of the luminance. Negative for a pixel that is not to be denoised.

  GLIMMER_HD bool is_usable() const { return mean_square >= 0.0f; }
};

/// The same on its way through the filter.
struct alignas(16) Filtered {
  Vec3 value{0.0f};
  float variance = 0.0f;  ///< Of the value's luminance.
};

}  // namespace glimmer
