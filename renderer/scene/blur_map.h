#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

/// Averages a latitude-longitude map down to at most this many rows.
FloatImage shrink_map(const FloatImage& map, uint32_t rows);

/// Blurs one by a Gaussian of this many radians. The result is as small as that allows.
FloatImage blur_map(const FloatImage& map, float sigma);

}  // namespace glimmer
