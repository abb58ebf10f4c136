#include "glimmer/io/image/read_image.h"

#include <algorithm>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/scene/settings.h"

namespace glimmer {
namespace {

Vec4 to_unit_range(glm::u16vec4 pixel) { return Vec4(pixel) / float{UINT16_MAX}; }

Rgba8 to_bytes(glm::u16vec4 pixel) { return encode_texel(to_unit_range(pixel), false); }

/// Floats take four times the memory of bytes, so an 8-bit image that was only saved with 16 does not get
/// them.
AnyImage to_data_image(const WordImage& image) {
  constexpr uint16_t kStep = UINT16_MAX / UINT8_MAX;
  const auto fits_bytes = [](glm::u16vec4 pixel) { return pixel % glm::u16vec4(kStep) == glm::u16vec4(0); };
  if (!std::ranges::all_of(image.pixels, fits_bytes)) return convert_pixels(image, to_unit_range);
  return convert_pixels(image, to_bytes);
}

template <class... Kinds>
StoredImage as_stored(std::variant<Kinds...> image) {
  return std::visit([](auto& any) { return StoredImage(std::move(any)); }, image);
}

StoredImage decode_stored(std::string_view bytes, ExrValues exr_values, bool wants_16_bits) {
  if (wants_16_bits && is_16_bit_png(bytes)) return decode_16_bit_png(bytes);
  if (is_png(bytes)) return decode_png(bytes);
  if (is_jpeg(bytes)) return decode_jpeg(bytes);
  if (is_exr(bytes)) return decode_exr(bytes, exr_values);
  if (is_radiance_hdr(bytes)) return decode_radiance_hdr(bytes);
  if (is_pfm(bytes)) return decode_pfm(bytes);
  if (is_webp(bytes)) return decode_webp(bytes);
  if (is_tiff(bytes)) return decode_tiff(bytes);
  if (is_dds(bytes)) return as_stored(decode_dds(bytes));
  if (is_ktx2(bytes)) return as_stored(decode_ktx2(bytes));
  if (is_avif(bytes)) return decode_avif(bytes);
  return decode_with_stb(bytes);
}

AnyImage decode_texture(std::string_view bytes, ImageContent content) {
  const bool is_data = content == ImageContent::Data;
  StoredImage image = decode_stored(bytes, is_data ? ExrValues::Stored : ExrValues::Straight, is_data);
  if (const auto* words = std::get_if<WordImage>(&image))
    return is_data ? to_data_image(*words) : convert_pixels(*words, to_bytes);
  if (auto* linear = std::get_if<FloatImage>(&image)) return std::move(*linear);
  return std::get<ByteImage>(std::move(image));
}

FloatImage decode_radiance(std::string_view bytes) {
  StoredImage image = decode_stored(bytes, ExrValues::Premultiplied, true);
  if (const auto* words = std::get_if<WordImage>(&image)) {
    return convert_pixels(*words, [](glm::u16vec4 pixel) {
      const Vec4 encoded = to_unit_range(pixel);
      return Vec4(srgb_to_linear(Vec3(encoded)), encoded.a);
    });
  }
  if (auto* linear = std::get_if<FloatImage>(&image)) return std::move(*linear);
  return convert_pixels(upright(std::get<ByteImage>(std::move(image)), exif_orientation(bytes)),
                        [](Rgba8 pixel) { return decode_texel(pixel, true); });
}

template <class Decode>
auto decode_named(const std::filesystem::path& name, const Decode& decode) {
  try {
    return decode();
  } catch (const std::bad_alloc&) {
    throw FileError(name, "there is not enough memory for the image");
  } catch (const std::exception& error) {
    throw FileError(name, error.what());
  }
}

}  // namespace

ImageSize checked_image_size(int64_t width, int64_t height) {
  if (width < 1 || height < 1 || width > kMaxImageSide || height > kMaxImageSide) {
    throw std::runtime_error(
        fmt::format("the image is {}x{}, and each side must be from 1 to {}", width, height, kMaxImageSide));
  }
  return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

ImageSize checked_image_size(int64_t width, int64_t height, size_t file_size) {
  constexpr size_t kMaxPixelsPerByte = 10'000;  // A blank one-bit PNG reaches 8,256.
  const ImageSize size = checked_image_size(width, height);
  if (size.pixel_count() > file_size * kMaxPixelsPerByte) throw std::runtime_error("the image is truncated");
  return size;
}

AnyImage decode_image(std::string_view bytes, const std::filesystem::path& name, ImageContent content) {
  return decode_named(name, [&] { return decode_texture(bytes, content); });
}

AnyImage read_image(const std::filesystem::path& path, ImageContent content) {
  return decode_image(read_file(path), path, content);
}

ExrMatrices read_exr_matrices(const std::filesystem::path& path) {
  return decode_named(path, [bytes = read_file(path)] { return decode_exr_matrices(bytes); });
}

ImageNotes read_exr_notes(const std::filesystem::path& path) {
  return decode_named(path, [bytes = read_file(path)] { return decode_exr_notes(bytes); });
}

std::vector<FloatImage> read_layers(const std::filesystem::path& path, std::span<const ChannelNames> layers) {
  return decode_named(path, [&, bytes = read_file(path)] { return decode_exr_layers(bytes, layers); });
}

FloatImage read_environment_map(const std::filesystem::path& path) {
  return decode_environment_map(read_file(path), path);
}

FloatImage decode_environment_map(std::string_view bytes, const std::filesystem::path& name) {
  FloatImage image = decode_named(name, [&] { return decode_radiance(bytes); });
  clamp_to_radiance(image);
  return image;
}

void clamp_to_radiance(FloatImage& image) {
  constexpr float kLargestHalf = 65504.0f;  // Infinity is nearly always a sun that overflowed 16 bits.
  for (Vec4& pixel : image.pixels) {
    for (int channel = 0; channel < 4; ++channel) {
      pixel[channel] = pixel[channel] == kInfinity ? kLargestHalf : max(pixel[channel], 0.0f);
    }
  }
}

}  // namespace glimmer
