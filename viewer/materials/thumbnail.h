#pragma once

#include "glimmer/math/image.h"

namespace glimmer::viewer {

/// A square of this side, for the screen. It takes the same time for an image of any size.
ByteImage make_thumbnail(const AnyImage& image, uint32_t side);

}  // namespace glimmer::viewer
