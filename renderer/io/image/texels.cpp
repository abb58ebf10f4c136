#include "glimmer/io/image/texels.h"

#include <array>

namespace glimmer {
namespace {

/// Which of `extent` texels stands at this whole-numbered position.
uint32_t wrapped(float texel, uint32_t extent, Wrap wrap) {
  const auto size = static_cast<float>(extent);
  if (texel >= 0.0f && texel < size) return static_cast<uint32_t>(texel);
  if (wrap == Wrap::Repeat) texel = glm::mod(texel, size);
  if (wrap == Wrap::Mirror) texel = size - 0.5f - std::abs(glm::mod(texel, 2.0f * size) - size + 0.5f);
  return static_cast<uint32_t>(clamp(texel, 0.0f, size - 1.0f));
}

Vec4 linear_value(Vec4 texel, bool /*srgb*/) { return texel; }
Vec4 linear_value(Rgba8 texel, bool srgb) { return decode_texel(texel, srgb); }

template <class Pixel>
Vec4 filtered(const Image<Pixel>& image, const Sampling& sampling, Vec2 uv) {
  // Callers mostly ask for the centres of texels, which rounding must not blur in a large image.
  constexpr float kOnCenter = 1.0f / 256.0f;
  const auto read = [&](Vec2 texel) {
    return linear_value(image.at(wrapped(texel.x, image.size.width, sampling.wrap_u),
                                 wrapped(texel.y, image.size.height, sampling.wrap_v)),
                        sampling.srgb);
  };
  const Vec2 position = uv * Vec2(image.size.width, image.size.height);
  const Vec2 nearest = floor(position);
  if (!sampling.bilinear || distance(position, nearest + 0.5f) < kOnCenter) return read(nearest);

  const Vec2 corner = floor(position - 0.5f);
  const Vec2 weight = position - 0.5f - corner;
  return mix(mix(read(corner), read(corner + Vec2(1, 0)), weight.x),
             mix(read(corner + Vec2(0, 1)), read(corner + Vec2(1, 1)), weight.x), weight.y);
}

}  // namespace

Vec4 decode_texel(Rgba8 texel, bool srgb) {
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> table{};
    for (size_t level = 0; level < table.size(); ++level) table[level] = srgb_to_linear(level / 255.0f);
    return table;
  }();
  if (!srgb) return Vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f;
  return {linear[texel.r], linear[texel.g], linear[texel.b], texel.a / 255.0f};
}

Rgba8 encode_texel(Vec4 linear, bool srgb) {
  const Vec3 color = srgb ? linear_to_srgb(Vec3(linear)) : Vec3(linear);
  return {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(linear.a)};
}

Vec4 image_value(const AnyImage& image, const Sampling& sampling, Vec2 uv) {
  return std::visit([&](const auto& typed) { return filtered(typed, sampling, uv); }, image);
}

}  // namespace glimmer
