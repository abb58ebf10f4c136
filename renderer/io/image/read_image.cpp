#include "glimmer/io/image/read_image.h"

#include <algorithm>

#include <fmt/core.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/read_layers.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/read_file.h"
#include "glimmer/scene/settings.h"

namespace glimmer {
namespace {

FloatImage to_linear(const ByteImage& image) {
  FloatImage result(image.size);
  std::ranges::transform(image.pixels, result.pixels.begin(),
                         [](Rgba8 pixel) { return decode_texel(pixel, true); });
  return result;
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

AnyImage decode_image(std::string_view bytes, const std::filesystem::path& name) {
  return decode_named(name, [&]() -> AnyImage {
    if (is_exr(bytes)) return decode_exr(bytes);
    if (is_radiance_hdr(bytes)) return decode_radiance_hdr(bytes);
    if (is_pfm(bytes)) return decode_pfm(bytes);
    if (is_webp(bytes)) return decode_webp(bytes);
    refuse_foreign_formats(bytes);
    return decode_byte_image(bytes);
  });
}

AnyImage read_image(const std::filesystem::path& path) { return decode_image(read_file(path), path); }

ImageNotes read_exr_notes(const std::filesystem::path& path) {
  return decode_named(path, [bytes = read_file(path)] { return decode_exr_notes(bytes); });
}

std::vector<FloatImage> read_layers(const std::filesystem::path& path, std::span<const ChannelNames> layers) {
  return decode_named(path, [&, bytes = read_file(path)] { return decode_exr_layers(bytes, layers); });
}

FloatImage read_environment_map(const std::filesystem::path& path) {
  AnyImage image = read_image(path);
  if (const auto* encoded = std::get_if<ByteImage>(&image)) return to_linear(*encoded);
  clamp_to_radiance(std::get<FloatImage>(image));
  return std::get<FloatImage>(std::move(image));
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
