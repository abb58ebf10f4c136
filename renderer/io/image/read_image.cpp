#include "glimmer/io/image/read_image.h"

#include <algorithm>

#include <fmt/core.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/scene/settings.h"

namespace glimmer {
namespace {

template <class Pixel, class Convert>
auto convert_pixels(const Image<Pixel>& image, Convert convert) {
  Image<std::invoke_result_t<Convert, Pixel>> result(image.size);
  std::ranges::transform(image.pixels, result.pixels.begin(), convert);
  return result;
}

Vec4 to_unit_range(glm::u16vec4 pixel) { return Vec4(pixel) / float{UINT16_MAX}; }

/// Floats take four times the memory of bytes, so an 8-bit image that was only saved with 16 does not get
/// them.
AnyImage to_data_image(const WordImage& image) {
  constexpr uint16_t kStep = UINT16_MAX / UINT8_MAX;
  const auto fits_bytes = [](glm::u16vec4 pixel) { return pixel % glm::u16vec4(kStep) == glm::u16vec4(0); };
  if (!std::ranges::all_of(image.pixels, fits_bytes)) return convert_pixels(image, to_unit_range);
  return convert_pixels(image, [](glm::u16vec4 pixel) { return encode_texel(to_unit_range(pixel), false); });
}

/// Formats that models come with, and that nothing here decodes.
void refuse_foreign_formats(std::string_view bytes) {
  if (bytes.starts_with("\xABKTX 20")) {
    throw std::runtime_error(
        "KTX2 cannot be read; convert the model's images to PNG with 'gltf-transform ktxdecompress IN OUT'");
  }
  if (bytes.starts_with("DDS ")) throw std::runtime_error("DDS cannot be read; convert it to PNG");
  if (bytes.substr(0, 12).ends_with("ftypavif"))
    throw std::runtime_error("AVIF cannot be read; convert it to PNG");
}

AnyImage decode_texture(std::string_view bytes, ImageContent content) {
  const bool is_data = content == ImageContent::Data;
  if (is_data && is_16_bit_png(bytes)) return to_data_image(decode_16_bit_png(bytes));
  if (is_png(bytes)) return decode_png(bytes);
  if (is_jpeg(bytes)) return decode_jpeg(bytes);
  if (is_exr(bytes)) return decode_exr(bytes, is_data ? ExrValues::Stored : ExrValues::Straight);
  if (is_radiance_hdr(bytes)) return decode_radiance_hdr(bytes);
  if (is_pfm(bytes)) return decode_pfm(bytes);
  if (is_webp(bytes)) return decode_webp(bytes);
  refuse_foreign_formats(bytes);
  return decode_with_stb(bytes);
}

FloatImage decode_radiance(std::string_view bytes) {
  if (is_exr(bytes)) return decode_exr(bytes, ExrValues::Premultiplied);
  if (is_16_bit_png(bytes)) {
    return convert_pixels(decode_16_bit_png(bytes), [](glm::u16vec4 pixel) {
      const Vec4 encoded = to_unit_range(pixel);
      return Vec4(srgb_to_linear(Vec3(encoded)), encoded.a);
    });
  }
  AnyImage image = decode_texture(bytes, ImageContent::Color);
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

ImageNotes read_exr_notes(const std::filesystem::path& path) {
  return decode_named(path, [bytes = read_file(path)] { return decode_exr_notes(bytes); });
}

std::vector<FloatImage> read_layers(const std::filesystem::path& path, std::span<const ChannelNames> layers) {
  return decode_named(path, [&, bytes = read_file(path)] { return decode_exr_layers(bytes, layers); });
}

FloatImage read_environment_map(const std::filesystem::path& path) {
  FloatImage image = decode_named(path, [bytes = read_file(path)] { return decode_radiance(bytes); });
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
