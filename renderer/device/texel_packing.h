// Brings an image's texels into the formats that save a GPU's memory.
#pragma once

#include "glimmer/device/bc7_encoder.h"
#include "glimmer/device/buffer.h"
#include "glimmer/device/texture_view.h"

namespace glimmer {

/// The smallest format that loses nothing. A GPU would decode a second channel from sRGB too, so an sRGB
/// image with alpha keeps all four.
TexelFormat narrowest_format(const AnyImage& image, Sampling sampling);

/// All the levels of a texture in host memory, one after another. The work is done on the device.
Buffer<std::byte> pack_texels(const Device& device, const TextureView& host, TexelFormat format);

namespace kernels {

/// One thread for each block of some rows of an image.
struct PackTexels {
  const void* rows;
  ImageSize size;
  TexelFormat format;
  void* blocks;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (format == TexelFormat::Bc7) {
      static_cast<Bc7Block*>(blocks)[index] = encode_bc7(texels_of_block(index));
    } else if (format == TexelFormat::Grey32F) {
      static_cast<float*>(blocks)[index] = static_cast<const Vec4*>(rows)[index].x;
    } else {
      const Rgba8 texel = static_cast<const Rgba8*>(rows)[index];
      uint8_t* bytes = static_cast<uint8_t*>(blocks) + index * block_bytes(format);
      bytes[0] = texel.r;
      if (format == TexelFormat::GreyAlpha8) bytes[1] = texel.a;
    }
  }

  /// Beyond the image's edges, its last texels repeat.
  GLIMMER_HD bc7::Texels texels_of_block(uint32_t index) const {
    const uint32_t columns = (size.width + 3) / 4;
    bc7::Texels texels;
    for (uint32_t place = 0; place < 16; ++place) {
      const uint32_t x = min(index % columns * 4 + place % 4, size.width - 1);
      const uint32_t y = min(index / columns * 4 + place / 4, size.height - 1);
      const Rgba8 texel = static_cast<const Rgba8*>(rows)[y * size.width + x];
      texels[place] = Vec4(texel.r, texel.g, texel.b, texel.a);
    }
    return texels;
  }
};

}  // namespace kernels
}  // namespace glimmer
