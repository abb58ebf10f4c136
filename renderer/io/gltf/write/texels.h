// For making one image out of others, where glTF and the scene keep a material's maps differently.
#pragma once

#include "glimmer/scene/material.h"

namespace glimmer::gltf {

ImageSize size_of(const Texture& texture);

/// Wide enough and high enough to lose nothing of either.
inline ImageSize covering(ImageSize a, ImageSize b) {
  return {max(a.width, b.width), max(a.height, b.height)};
}

inline Vec2 texel_center(uint32_t x, uint32_t y, ImageSize size) {
  return (Vec2(x, y) + 0.5f) / Vec2(size.width, size.height);
}

/// Takes a point of `lead`'s image to the point of `other`'s that covers the same part of a surface.
glm::mat3x2 relative_uv_transform(const TextureBinding& lead, const TextureBinding& other);

inline bool are_aligned(const TextureBinding& a, const TextureBinding& b) {
  return a.uv_set == b.uv_set && a.uv_transform == b.uv_transform;
}

/// In linear values.
Vec4 sample(const Texture& texture, Vec2 uv);

Rgba8 encode_texel(Vec4 linear, bool srgb);

}  // namespace glimmer::gltf
