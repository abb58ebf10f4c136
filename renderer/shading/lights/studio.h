// Latitude-longitude maps of rooms with soft boxes, arranged for a camera that looks along -z.
#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

/// Neutral and even, with faint shadows: a white surface comes out near 1.
FloatImage make_studio_image();

/// A warm key light, a cool rim light and a strip overhead, in a dim room.
FloatImage make_dark_studio_image();

}  // namespace glimmer
