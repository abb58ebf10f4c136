#pragma once

#include <cmath>

#include "glimmer/math/image.h"

namespace glimmer {

enum class TexelFormat : uint8_t { Rgba8, Rgba32F };

GLIMMER_HD size_t texel_bytes(TexelFormat format) {
  return format == TexelFormat::Rgba32F ? sizeof(Vec4) : sizeof(Rgba8);
}

/// A texture as kernels see it. The GPU reads it with its texture units, and the CPU does the same in
/// software.
struct TextureView {
  uint64_t cuda_object = 0;
  const void* texels = nullptr;      ///< Of level 0. On the GPU, it is the array behind the object.
  const void* mip_texels = nullptr;  ///< On the CPU, those of the other levels, one after another.
  ImageSize size;
  Sampling sampling;
  TexelFormat format = TexelFormat::Rgba8;
  uint8_t levels = 1;

  GLIMMER_HD ImageSize level_size(uint32_t level) const {
    return {max(size.width >> level, 1u), max(size.height >> level, 1u)};
  }
  size_t level_bytes(uint32_t level) const { return level_size(level).pixel_count() * texel_bytes(format); }

  /// Only for a view of host memory.
  const void* level_texels(uint32_t level) const {
    if (level == 0) return texels;
    const auto* start = static_cast<const char*>(mip_texels);
    for (uint32_t larger = 1; larger < level; ++larger) start += level_bytes(larger);
    return start;
  }
};

/// Filters after decoding, so in linear values.
Vec4 sample_texture_on_host(const TextureView& texture, Vec2 uv, float level);

/// `footprint` is the width of the area to average over, in units of `uv`. It chooses among the levels.
GLIMMER_HD Vec4 sample_texture(const TextureView& texture, Vec2 uv, float footprint = 0.0f) {
  const float texels = footprint * std::sqrt(static_cast<float>(texture.size.pixel_count()));
  const float level = footprint > 0.0f && texels > 1.0f ? std::log2(texels) : 0.0f;
#ifdef __CUDA_ARCH__
  const auto texel = tex2DLod<float4>(texture.cuda_object, uv.x, uv.y, level);
  return {texel.x, texel.y, texel.z, texel.w};
#else
  return sample_texture_on_host(texture, uv, level);
#endif
}

}  // namespace glimmer
