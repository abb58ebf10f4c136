#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

/// A texture as kernels see it. The GPU reads it with its texture units; the CPU does the same in software.
struct TextureView {
  uint64_t cuda_object = 0;
  const void* texels = nullptr;  ///< On the GPU, the array behind the object.
  ImageSize size;
  Sampling sampling;
  bool is_float = false;

  GLIMMER_HD size_t texel_bytes() const { return is_float ? sizeof(Vec4) : sizeof(Rgba8); }
};

/// Filters after decoding, so in linear values.
Vec4 sample_texture_on_host(const TextureView& texture, Vec2 uv);

GLIMMER_HD Vec4 sample_texture(const TextureView& texture, Vec2 uv) {
#ifdef __CUDA_ARCH__
  const auto texel = tex2D<float4>(texture.cuda_object, uv.x, uv.y);
  return {texel.x, texel.y, texel.z, texel.w};
#else
  return sample_texture_on_host(texture, uv);
#endif
}

}  // namespace glimmer
