// What a GPU's texture units do, in software.
#include <algorithm>
#include <array>

#include "glimmer/device/texture_view.h"
#include "glimmer/math/color.h"

namespace glimmer {
namespace {

using ByteTable = std::array<float, 256>;

ByteTable make_byte_table(bool is_srgb) {
  ByteTable table{};
  for (size_t byte = 0; byte < table.size(); ++byte)
    table[byte] = is_srgb ? srgb_to_linear(byte / 255.0f) : byte / 255.0f;
  return table;
}

const ByteTable kFromSrgb = make_byte_table(true);
const ByteTable kFromLinear = make_byte_table(false);

uint32_t wrap_texel(int texel, uint32_t extent, Wrap wrap) {
  const int size = static_cast<int>(extent);
  if (texel >= 0 && texel < size) return texel;
  if (wrap == Wrap::Clamp) return std::clamp(texel, 0, size - 1);
  const int period = wrap == Wrap::Mirror ? 2 * size : size;
  // Most sizes are powers of two, which need no division.
  const int phase = (period & (period - 1)) == 0 ? texel & (period - 1) : (texel % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

/// `read` gives the texel at an index.
template <class Read>
Vec4 filter_level(ImageSize size, const Sampling& sampling, Vec2 uv, Read read) {
  constexpr float kIntegerLimit = 1e9f;  // Clamping to it also removes NaN.
  const float shift = sampling.bilinear ? 0.5f : 0.0f;
  const Vec2 position(clamp(uv.x * size.width - shift, -kIntegerLimit, kIntegerLimit),
                      clamp(uv.y * size.height - shift, -kIntegerLimit, kIntegerLimit));
  const Vec2 corner = floor(position);
  const auto column = [&](int step) {
    return wrap_texel(static_cast<int>(corner.x) + step, size.width, sampling.wrap_u);
  };
  const auto row = [&](int step) {
    return size_t{wrap_texel(static_cast<int>(corner.y) + step, size.height, sampling.wrap_v)} * size.width;
  };
  const size_t top = row(0);
  const size_t left = column(0);
  if (!sampling.bilinear) return read(top + left);
  const size_t bottom = row(1);
  const size_t right = column(1);
  const Vec2 weight = position - corner;
  return mix(mix(read(top + left), read(top + right), weight.x),
             mix(read(bottom + left), read(bottom + right), weight.x), weight.y);
}

Vec4 sample_level(const TextureView& texture, Vec2 uv, uint32_t level) {
  const ImageSize size = texture.level_size(level);
  const void* texels = texture.level_texels(level);
  if (texture.format == TexelFormat::Rgba32F)
    return filter_level(size, texture.sampling, uv,
                        [texels](size_t index) { return static_cast<const Vec4*>(texels)[index]; });
  const ByteTable& colors = texture.sampling.srgb ? kFromSrgb : kFromLinear;
  return filter_level(size, texture.sampling, uv, [&](size_t index) {
    const Rgba8 texel = static_cast<const Rgba8*>(texels)[index];
    return Vec4(colors[texel.r], colors[texel.g], colors[texel.b], kFromLinear[texel.a]);
  });
}

}  // namespace

[[gnu::flatten]] Vec4 sample_texture_on_host(const TextureView& texture, Vec2 uv, float level) {
  level = min(level, static_cast<float>(texture.levels - 1));
  const auto finer = static_cast<uint32_t>(level);
  const Vec4 value = sample_level(texture, uv, finer);
  const float weight = level - static_cast<float>(finer);
  return weight > 0.0f ? mix(value, sample_level(texture, uv, finer + 1), weight) : value;
}

}  // namespace glimmer
