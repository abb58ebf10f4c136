// Images are written atomically, in the format that the path's extension names. Failures throw FileError.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

#include <glm/mat4x4.hpp>

#include "glimmer/math/image.h"

namespace glimmer {

enum class ImageFormat { Png, Jpeg, Exr };

std::optional<ImageFormat> image_format_of(const std::filesystem::path& path);

/// Throws FileError if an image of this size cannot be written.
void check_image_fits(const std::filesystem::path& path, ImageSize size);

/// Short texts by name, for a file's header: EXR attributes, PNG text chunks or JPEG comments.
using ImageNotes = std::map<std::string, std::string>;

/// PNG or JPEG, marked as sRGB.
void write_image(const std::filesystem::path& path, const ByteImage& image, const ImageNotes& notes = {});

/// EXR: red, green and blue as 32-bit floats, without loss.
void write_image(const std::filesystem::path& path, const FloatImage& image);

using ChannelNames = std::array<const char*, 4>;

/// Up to four channels of an EXR file: the components of `image` that have a name.
struct ImageLayer {
  const FloatImage& image;
  ChannelNames channels;
};

/// Attributes of an EXR's header, by name.
using ExrMatrices = std::map<std::string, glm::mat4>;

/// EXR, with layers that all have the same size.
void write_layers(const std::filesystem::path& path, std::span<const ImageLayer> layers,
                  const ImageNotes& notes = {}, const ExrMatrices& matrices = {});

}  // namespace glimmer
