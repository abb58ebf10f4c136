// Encodes and decodes images in memory. On failure these throw a std::exception whose message does not name a
// file.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <glm/ext/vector_uint4_sized.hpp>

#include "glimmer/io/image/orientation.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer {

/// Sixteen bits a channel, as the file has them.
using WordImage = Image<glm::u16vec4>;

using StoredImage = std::variant<ByteImage, WordImage, FloatImage>;

template <class Pixel, class Convert>
auto convert_pixels(const Image<Pixel>& image, Convert convert) {
  Image<std::invoke_result_t<Convert, Pixel>> result(image.size);
  std::ranges::transform(image.pixels, result.pixels.begin(), convert);
  return result;
}

/// Throws unless an image can have the size that its header claims.
ImageSize checked_image_size(int64_t width, int64_t height);

/// The same, and throws if `file_size` bytes cannot hold that many pixels, however well they are compressed.
ImageSize checked_image_size(int64_t width, int64_t height, size_t file_size);

/// What is done to the values of an EXR file.
enum class ExrValues {
  Stored,         ///< Nothing.
  Premultiplied,  ///< They are converted to sRGB's primaries, and stay multiplied by alpha.
  Straight,       ///< They are converted, and divided by alpha.
};

bool is_exr(std::string_view bytes);
FloatImage decode_exr(std::string_view bytes, ExrValues values);
ImageNotes decode_exr_notes(std::string_view bytes);
ExrMatrices decode_exr_matrices(std::string_view bytes);
std::vector<FloatImage> decode_exr_layers(std::string_view bytes, std::span<const ChannelNames> layers);
std::string encode_exr(std::span<const ImageLayer> layers, const ImageNotes& notes = {},
                       const ExrMatrices& matrices = {});

bool is_radiance_hdr(std::string_view bytes);
FloatImage decode_radiance_hdr(std::string_view bytes);

bool is_pfm(std::string_view bytes);
FloatImage decode_pfm(std::string_view bytes);

bool is_webp(std::string_view bytes);
ByteImage decode_webp(std::string_view bytes);

bool is_avif(std::string_view bytes);
ByteImage decode_avif(std::string_view bytes);

bool is_tiff(std::string_view bytes);
StoredImage decode_tiff(std::string_view bytes);

bool is_dds(std::string_view bytes);
AnyImage decode_dds(std::string_view bytes);

bool is_ktx2(std::string_view bytes);
AnyImage decode_ktx2(std::string_view bytes);

struct PngHeader {
  bool srgb = false;  ///< Whether to mark the image as sRGB. A map of normals or roughness is not.
  ImageNotes notes;
};

bool is_png(std::string_view bytes);
bool is_16_bit_png(std::string_view bytes);
ByteImage decode_png(std::string_view bytes);
WordImage decode_16_bit_png(std::string_view bytes);
std::string encode_png(const ByteImage& image, const PngHeader& header = {});
std::string encode_png(const WordImage& image, const PngHeader& header = {});

bool is_jpeg(std::string_view bytes);
ByteImage decode_jpeg(std::string_view bytes);
/// The file is marked as sRGB.
std::string encode_jpeg(const ByteImage& image, const ImageNotes& notes = {});

/// TGA, BMP, and the rarer formats that stb knows.
ByteImage decode_with_stb(std::string_view bytes);

/// What the Exif data of a JPEG file states. Any other file is upright as it is.
Orientation exif_orientation(std::string_view file);

/// The content of a JPEG's APP1 segment that marks the image as sRGB.
std::string make_srgb_exif(ImageSize size);

}  // namespace glimmer
