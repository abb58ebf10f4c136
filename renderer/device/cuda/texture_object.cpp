#include "glimmer/device/cuda/texture_object.h"

#include "glimmer/device/cuda/check.h"

namespace glimmer {
namespace {

cudaTextureAddressMode address_mode(Wrap wrap) {
  if (wrap == Wrap::Repeat) return cudaAddressModeWrap;
  return wrap == Wrap::Clamp ? cudaAddressModeClamp : cudaAddressModeMirror;
}

cudaTextureDesc describe_sampling(const TextureView& texture) {
  cudaTextureDesc description{};
  description.addressMode[0] = address_mode(texture.sampling.wrap_u);
  description.addressMode[1] = address_mode(texture.sampling.wrap_v);
  description.filterMode = texture.sampling.bilinear ? cudaFilterModeLinear : cudaFilterModePoint;
  description.mipmapFilterMode = cudaFilterModeLinear;
  description.maxMipmapLevelClamp = static_cast<float>(texture.levels - 1);
  const bool is_float = holds_floats(texture.format);
  description.readMode = is_float ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
  description.sRGB = texture.sampling.srgb && !is_float;
  description.normalizedCoords = 1;
  return description;
}

}  // namespace

cudaChannelFormatDesc describe_channels(const TextureView& texture) {
  if (texture.format == TexelFormat::Bc7)
    return {8, 8, 8, 8,
            texture.sampling.srgb ? cudaChannelFormatKindUnsignedBlockCompressed7SRGB
                                  : cudaChannelFormatKindUnsignedBlockCompressed7};
  const bool is_float = holds_floats(texture.format);
  const auto bits = [&](uint32_t channel) {
    if (channel >= channel_count(texture.format)) return 0;
    return is_float ? 32 : 8;
  };
  return {bits(0), bits(1), bits(2), bits(3),
          is_float ? cudaChannelFormatKindFloat : cudaChannelFormatKindUnsigned};
}

cudaTextureObject_t create_texture_object(cudaMipmappedArray_t array, const TextureView& texture) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = array;
  const cudaTextureDesc sampling = describe_sampling(texture);
  cudaTextureObject_t object = 0;
  check_cuda(cudaCreateTextureObject(&object, &resource, &sampling, nullptr), "creating a texture");
  return object;
}

}  // namespace glimmer
