#include "viewer/materials/thumbnail.h"

#include "glimmer/scene/texturing/procedures.h"
#include "viewer/materials/texture_edits.h"

namespace glimmer::viewer {
namespace {

constexpr uint32_t kTaps = 4;  // The samples along each side of a pixel.

Vec4 as_shown(Rgba8 texel) { return Vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f; }
Vec4 as_shown(Vec4 texel) { return {linear_to_srgb(min(max(Vec3(texel), Vec3(0.0f)), Vec3(1.0f))), texel.a}; }

template <class Pixel>
Rgba8 shrunk_pixel(const Image<Pixel>& image, uint32_t x, uint32_t y, ImageSize size) {
  const auto texel_at = [&](uint64_t tap, uint32_t extent, uint32_t side) {
    return static_cast<uint32_t>((2 * tap + 1) * extent / (uint64_t{2} * side * kTaps));
  };
  Vec4 mean(0.0f);
  for (uint32_t tap = 0; tap < kTaps * kTaps; ++tap) {
    const Pixel texel = image.at(texel_at(x * kTaps + tap % kTaps, image.size.width, size.width),
                                 texel_at(y * kTaps + tap / kTaps, image.size.height, size.height));
    mean += as_shown(texel) / static_cast<float>(kTaps * kTaps);
  }
  return {to_byte(mean.r), to_byte(mean.g), to_byte(mean.b), to_byte(mean.a)};
}

template <class Pixel>
ByteImage shrink(const Image<Pixel>& image, ImageSize size) {
  ByteImage thumbnail(size);
  if (image.pixels.empty()) return thumbnail;
  for (uint32_t y = 0; y < size.height; ++y) {
    for (uint32_t x = 0; x < size.width; ++x) thumbnail.at(x, y) = shrunk_pixel(image, x, y, size);
  }
  return thumbnail;
}

}  // namespace

ByteImage make_thumbnail(const AnyImage& image, ImageSize size) {
  return std::visit([&](const auto& pixels) { return shrink(pixels, size); }, image);
}

ByteImage make_thumbnail(Procedure procedure, ImageSize size) {
  const TextureBinding binding{.procedure = procedure};
  const float pixel = procedure_style(procedure).telling_repeats / static_cast<float>(size.width);
  ByteImage thumbnail(size);
  for (uint32_t y = 0; y < size.height; ++y) {
    for (uint32_t x = 0; x < size.width; ++x) {
      const Vec2 point = pixel * (Vec2(x, y) - 0.5f * Vec2(size.width, size.height));
      const Vec3 place =
          procedure == Procedure::RadialBrushing ? Vec3(point.x, 0.0f, point.y) : Vec3(point, 0.0f);
      const uint8_t level = to_byte(pattern_at(binding, place, {0, 0, 1}, 0.5f * pixel).level);
      thumbnail.at(x, y) = {level, level, level};
    }
  }
  return thumbnail;
}

}  // namespace glimmer::viewer
