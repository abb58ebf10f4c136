#pragma once

#include "glimmer/math/image.h"

namespace glimmer::viewer {

/// Shrinks an image to a square for display. The time does not depend on the image's size.
ByteImage make_thumbnail(const AnyImage& image, uint32_t side);

}  // namespace glimmer::viewer
