#pragma once

#include "glimmer/math/transform.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

/// The matrix that makes a black body of the display's temperature look as one of 6500 K otherwise does, and
/// then applies its tint. It keeps the luminance of that white.
Mat3 white_balance(const DisplaySettings& display);

}  // namespace glimmer
