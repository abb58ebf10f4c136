#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

/// A latitude-longitude map of a lightly hazy day, designed rather than measured: a white surface under it
/// comes out near 1 and close to neutral, and the soft sun stands to the upper left of the default camera.
FloatImage make_sky_image();

}  // namespace glimmer
