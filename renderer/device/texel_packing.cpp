#include "glimmer/device/texel_packing.h"

#include <algorithm>

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// The unpacked texels pass through the device in strips, since memory is short whenever they are many.
constexpr size_t kStripBytes = size_t{8} << 20;

template <class Pixel>
bool is_grey(const Image<Pixel>& image) {
  return std::ranges::all_of(image.pixels, [](const Pixel& p) { return p.r == p.g && p.r == p.b; });
}

}  // namespace

TexelFormat narrowest_format(const AnyImage& image, Sampling sampling) {
  if (const auto* floats = std::get_if<FloatImage>(&image)) {
    const auto is_opaque = [](const Vec4& pixel) { return pixel.a == 1.0f; };
    return is_grey(*floats) && std::ranges::all_of(floats->pixels, is_opaque) ? TexelFormat::Grey32F
                                                                              : TexelFormat::Rgba32F;
  }
  const auto& bytes = std::get<ByteImage>(image);
  if (!is_grey(bytes)) return TexelFormat::Rgba8;
  if (std::ranges::all_of(bytes.pixels, [](Rgba8 pixel) { return pixel.a == 255; }))
    return TexelFormat::Grey8;
  return sampling.srgb ? TexelFormat::Rgba8 : TexelFormat::GreyAlpha8;
}

Buffer<std::byte> pack_texels(const Device& device, const TextureView& host, TexelFormat format) {
  const TextureView packed{.size = host.size, .format = format, .levels = host.levels};
  Buffer<std::byte> result(device, texture_bytes(packed));
  std::byte* next = result.data();
  const uint32_t side = block_side(format);
  for (uint32_t level = 0; level < host.levels; ++level) {
    const ImageSize size = host.level_size(level);
    const size_t row_bytes = size.width * block_bytes(host.format);
    const auto most_rows = static_cast<uint32_t>((kStripBytes / row_bytes / side + 1) * side);
    const auto* texels = static_cast<const std::byte*>(host.level_texels(level));
    for (uint32_t row = 0; row < size.height; row += most_rows) {
      const TextureView strip{.size = {size.width, min(most_rows, size.height - row)}, .format = format};
      const Buffer<std::byte> rows(device, {texels + row * row_bytes, strip.size.height * row_bytes});
      launch(device, strip.level_blocks(0).pixel_count(),
             kernels::PackTexels{rows.data(), strip.size, format, next});
      next += strip.level_bytes(0);
    }
  }
  return result;
}

}  // namespace glimmer
