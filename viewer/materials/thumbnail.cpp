#include "viewer/materials/thumbnail.h"

namespace glimmer::viewer {
namespace {

constexpr uint32_t kTaps = 2;  // The samples along each side of a pixel.

Vec4 as_shown(Rgba8 texel) { return Vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f; }
Vec4 as_shown(Vec4 texel) { return {linear_to_srgb(min(max(Vec3(texel), Vec3(0.0f)), Vec3(1.0f))), texel.a}; }

template <class Pixel>
Rgba8 shrunk_pixel(const Image<Pixel>& image, uint32_t x, uint32_t y, uint32_t side) {
  const auto texel_at = [&](uint64_t tap, uint32_t extent) {
    return static_cast<uint32_t>((2 * tap + 1) * extent / (uint64_t{2} * side * kTaps));
  };
  Vec4 mean(0.0f);
  for (uint32_t tap = 0; tap < kTaps * kTaps; ++tap) {
    const Pixel texel = image.at(texel_at(x * kTaps + tap % kTaps, image.size.width),
                                 texel_at(y * kTaps + tap / kTaps, image.size.height));
    mean += as_shown(texel) / static_cast<float>(kTaps * kTaps);
  }
  return {to_byte(mean.r), to_byte(mean.g), to_byte(mean.b), to_byte(mean.a)};
}

template <class Pixel>
ByteImage shrink(const Image<Pixel>& image, uint32_t side) {
  ByteImage thumbnail({side, side});
  if (image.pixels.empty()) return thumbnail;
  for (uint32_t y = 0; y < side; ++y) {
    for (uint32_t x = 0; x < side; ++x) thumbnail.at(x, y) = shrunk_pixel(image, x, y, side);
  }
  return thumbnail;
}

}  // namespace

ByteImage make_thumbnail(const AnyImage& image, uint32_t side) {
  return std::visit([&](const auto& pixels) { return shrink(pixels, side); }, image);
}

}  // namespace glimmer::viewer
