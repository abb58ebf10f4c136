// These throw FileError. An image's format is told by its content, not by its name.
#pragma once

#include <filesystem>
#include <string_view>

#include "glimmer/math/image.h"

namespace glimmer {

/// PNG, JPEG, WebP, TGA and BMP give a ByteImage; Radiance HDR and OpenEXR give a FloatImage.
AnyImage read_image(const std::filesystem::path& path);

/// The same for a file that is in memory. `name` is for the error.
AnyImage decode_image(std::string_view bytes, const std::filesystem::path& name);

/// Linear, finite and not negative. An 8-bit image is taken to be sRGB.
FloatImage read_environment_map(const std::filesystem::path& path);

/// Replaces negative values, which lossy compression leaves, and those that are not finite.
void clamp_to_radiance(FloatImage& image);

}  // namespace glimmer
