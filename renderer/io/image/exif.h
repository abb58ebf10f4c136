#pragma once

#include <string>
#include <string_view>

#include "glimmer/io/image/orientation.h"

namespace glimmer {

/// What the Exif data of a JPEG file states. Any other file is upright as it is.
Orientation exif_orientation(std::string_view file);

/// The content of a JPEG's APP1 segment that marks the image as sRGB.
std::string make_srgb_exif(ImageSize size);

}  // namespace glimmer
