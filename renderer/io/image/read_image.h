// These throw FileError. An image's format is told by its content, not by its name.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "glimmer/io/image/write_image.h"
#include "glimmer/math/image.h"

namespace glimmer {

/// What a texture's values stand for.
enum class ImageContent {
  /// An EXR's colours get sRGB's primaries and are divided by alpha. Whole numbers of 16 bits are reduced
  /// to 8.
  Color,
  /// Heights, normals, masks and the like, which stay as they are stored. An image that needs its 16 bits
  /// gives
  /// a FloatImage from 0 to 1, to which no curve has been applied.
  Data,
};

inline ImageContent content_of(bool is_color) { return is_color ? ImageContent::Color : ImageContent::Data; }

/// A texture. A format that holds floats gives a FloatImage, and the others give a ByteImage.
/// Exif's orientation is ignored, because a model's UVs refer to the pixels as they are stored.
AnyImage read_image(const std::filesystem::path& path, ImageContent content = ImageContent::Color);

/// The same for a file that is in memory. `name` is for the error.
AnyImage decode_image(std::string_view bytes, const std::filesystem::path& name,
                      ImageContent content = ImageContent::Color);

/// Reads an image as radiance: upright, linear, finite and not negative. An EXR's colours stay multiplied by
/// its alpha. An image of 8 or 16 bits is taken to be sRGB.
FloatImage read_environment_map(const std::filesystem::path& path);
FloatImage decode_environment_map(std::string_view bytes, const std::filesystem::path& name);

/// Those of the formats that can be read, with their dots.
inline constexpr auto kImageExtensions =
    std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".webp", ".avif", ".tga", ".bmp", ".gif",
                                     ".psd", ".tif", ".tiff", ".dds", ".ktx2", ".exr", ".hdr", ".pfm"});

/// Replaces negative values, which lossy compression leaves, and those that are not finite.
void clamp_to_radiance(FloatImage& image);

// These read back what write_layers has put in an EXR file.

/// The header's text attributes.
ImageNotes read_exr_notes(const std::filesystem::path& path);
ExrMatrices read_exr_matrices(const std::filesystem::path& path);

/// An image for each set of channels, all of which the file must have.
std::vector<FloatImage> read_layers(const std::filesystem::path& path, std::span<const ChannelNames> layers);

}  // namespace glimmer
