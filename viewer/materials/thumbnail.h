#pragma once

#include "glimmer/math/image.h"
#include "glimmer/scene/texturing/binding.h"

namespace glimmer::viewer {

/// Shrinks an image for display. The time does not depend on the image's size.
ByteImage make_thumbnail(const AnyImage& image, ImageSize size);

/// A few repeats of a procedure's pattern, in grey.
ByteImage make_thumbnail(Procedure procedure, ImageSize size);

}  // namespace glimmer::viewer
