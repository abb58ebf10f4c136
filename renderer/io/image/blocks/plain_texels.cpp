#include "glimmer/io/image/blocks/plain_texels.h"

#include <bit>
#include <cstring>
#include <stdexcept>

#include <glm/gtc/packing.hpp>

namespace glimmer {
namespace {

/// Makes a pixel of each `stride` bytes, which are copied into a Stored first.
template <class Stored, class Convert>
auto convert_texels(std::string_view bytes, ImageSize size, size_t stride, Convert convert) {
  if (bytes.size() / stride < size.pixel_count()) throw std::runtime_error("the image is truncated");
  Image<std::invoke_result_t<Convert, Stored>> image(size);
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    Stored stored{};
    std::memcpy(&stored, &bytes[index * stride], stride);
    image.pixels[index] = convert(stored);
  }
  return image;
}

}  // namespace

ByteImage decode_texels(std::string_view bytes, ImageSize size, const PackedFormat& format) {
  return convert_texels<uint32_t>(bytes, size, format.bytes, [&](uint32_t word) {
    const auto channel = [&](uint32_t mask, uint8_t absent) {
      return mask == 0 ? absent : static_cast<uint8_t>((uint64_t{word & mask} * 255 + mask / 2) / mask);
    };
    const auto [red, green, blue, alpha] = format.masks;
    return Rgba8{channel(red, 0), channel(green, 0), channel(blue, 0), channel(alpha, 255)};
  });
}

FloatImage decode_texels(std::string_view bytes, ImageSize size, const FloatFormat& format) {
  if (format.bytes == kRgbaFloat.bytes)
    return convert_texels<Vec4>(bytes, size, format.bytes, [](Vec4 texel) { return texel; });
  return convert_texels<uint64_t>(bytes, size, format.bytes, glm::unpackHalf4x16);
}

}  // namespace glimmer
