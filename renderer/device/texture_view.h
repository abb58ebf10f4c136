#pragma once

#include <cmath>

#include "glimmer/math/image.h"

namespace glimmer {

/// Images have one of the first two, and a CPU samples them as they are. The others save a GPU's memory.
enum class TexelFormat : uint8_t { Rgba8, Rgba32F, Bc7, GreyAlpha8, Grey8, Grey32F };

GLIMMER_HD bool holds_floats(TexelFormat format) {
  return format == TexelFormat::Rgba32F || format == TexelFormat::Grey32F;
}

GLIMMER_HD uint32_t channel_count(TexelFormat format) {
  if (format < TexelFormat::GreyAlpha8) return 4;
  return format == TexelFormat::GreyAlpha8 ? 2 : 1;
}

/// A block is one texel, unless the format is compressed.
GLIMMER_HD uint32_t block_side(TexelFormat format) { return format == TexelFormat::Bc7 ? 4 : 1; }

GLIMMER_HD size_t block_bytes(TexelFormat format) {
  return format == TexelFormat::Bc7 ? 16 : channel_count(format) * (holds_floats(format) ? sizeof(float) : 1);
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
  ImageSize level_blocks(uint32_t level) const {
    const uint32_t side = block_side(format);
    return {(level_size(level).width + side - 1) / side, (level_size(level).height + side - 1) / side};
  }
  size_t level_bytes(uint32_t level) const { return level_blocks(level).pixel_count() * block_bytes(format); }

  /// Only for a view of linear memory.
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
  if (channel_count(texture.format) == 4) return {texel.x, texel.y, texel.z, texel.w};
  return {Vec3(texel.x), channel_count(texture.format) == 2 ? texel.y : 1.0f};
#else
  return sample_texture_on_host(texture, uv, level);
#endif
}

}  // namespace glimmer
