// Images read as textures on the host, for the formats that have to make one image out of others.
#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

inline ImageSize size_of(const AnyImage& image) {
  return std::visit([](const auto& typed) { return typed.size; }, image);
}

/// In texture coordinates.
inline Vec2 texel_center(uint32_t x, uint32_t y, ImageSize size) {
  return (Vec2(x, y) + 0.5f) / Vec2(size.width, size.height);
}

/// To and from linear values. Alpha is linear either way.
Vec4 decode_texel(Rgba8 texel, bool srgb);
Rgba8 encode_texel(Vec4 linear, bool srgb);

/// Filtered as a texture is, and linear.
Vec4 image_value(const AnyImage& image, const Sampling& sampling, Vec2 uv);

}  // namespace glimmer
