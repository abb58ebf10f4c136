// Images to and from bytes. On failure these throw a std::exception that gives the cause alone.
#pragma once

#include <string>
#include <string_view>

#include <glm/ext/vector_uint4_sized.hpp>

#include "glimmer/io/image/write_image.h"

namespace glimmer {

/// Throws unless an image can have the size that its header claims.
ImageSize checked_image_size(int64_t width, int64_t height);

bool is_exr(std::string_view bytes);
FloatImage decode_exr(std::string_view bytes);
ImageNotes decode_exr_notes(std::string_view bytes);
std::vector<FloatImage> decode_exr_layers(std::string_view bytes, std::span<const ChannelNames> layers);
std::string encode_exr(std::span<const ImageLayer> layers, const ImageNotes& notes = {});

bool is_radiance_hdr(std::string_view bytes);
FloatImage decode_radiance_hdr(std::string_view bytes);

bool is_pfm(std::string_view bytes);
FloatImage decode_pfm(std::string_view bytes);

bool is_webp(std::string_view bytes);
ByteImage decode_webp(std::string_view bytes);

/// PNG, JPEG, TGA or BMP.
ByteImage decode_byte_image(std::string_view bytes);
bool is_16_bit_image(std::string_view bytes);
Image<glm::u16vec4> decode_16_bit_image(std::string_view bytes);
/// Throws if an image is too large for the two encoders below.
void check_byte_image_size(ImageSize size);
std::string encode_png(const ByteImage& image);
std::string encode_jpeg(const ByteImage& image);
/// These take what the two encoders above give.
std::string with_png_notes(std::string png, const ImageNotes& notes);
std::string with_jpeg_notes(std::string jpeg, const ImageNotes& notes);

}  // namespace glimmer
