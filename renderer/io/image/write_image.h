// Images are written atomically, in the format that the path's extension names. Failures throw FileError.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>

#include "glimmer/math/image.h"

namespace glimmer {

enum class ImageFormat { Png, Jpeg, Exr };

std::optional<ImageFormat> image_format_of(const std::filesystem::path& path);

/// Throws FileError if the format that `path` names cannot hold an image of this size.
void check_image_fits(const std::filesystem::path& path, ImageSize size);

/// PNG or JPEG.
void write_image(const std::filesystem::path& path, const ByteImage& image);

/// EXR: red, green and blue as 32-bit floats, without loss.
void write_image(const std::filesystem::path& path, const FloatImage& image);

/// Up to four channels of an EXR file: the components of `image` that have a name.
struct ImageLayer {
  const FloatImage& image;
  std::array<const char*, 4> channels;
};

/// EXR, with layers that all have the same size.
void write_layers(const std::filesystem::path& path, std::span<const ImageLayer> layers);

}  // namespace glimmer
