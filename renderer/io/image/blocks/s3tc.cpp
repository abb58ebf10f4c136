// BC1 to BC5.
#include "glimmer/io/image/blocks/bit_reader.h"
#include "glimmer/io/image/blocks/blocks.h"

namespace glimmer {
namespace {

UVec3 widen_565(uint32_t color) {
  return {repeat_bits(color >> 11, 5, 8), repeat_bits((color >> 5) & 63, 6, 8),
          repeat_bits(color & 31, 5, 8)};
}

Rgba8 opaque_texel(UVec3 color) {
  return {static_cast<uint8_t>(color.r), static_cast<uint8_t>(color.g), static_cast<uint8_t>(color.b)};
}

/// Only in BC1 does the order of the two colours choose a palette with a clear entry.
TexelBlock decode_color_block(std::string_view bytes, bool may_be_clear) {
  BitReader bits(bytes);
  const uint32_t first = bits.read(16);
  const uint32_t second = bits.read(16);
  const UVec3 a = widen_565(first);
  const UVec3 b = widen_565(second);
  std::array palette{opaque_texel(a), opaque_texel(b), opaque_texel((2u * a + b) / 3u),
                     opaque_texel((a + 2u * b) / 3u)};
  if (may_be_clear && first <= second) {
    palette[2] = opaque_texel((a + b) / 2u);
    palette[3] = {0, 0, 0, 0};
  }
  TexelBlock block;
  for (Rgba8& texel : block) texel = palette[bits.read(2)];
  return block;
}

void decode_channel_block(std::string_view bytes, uint8_t Rgba8::* channel, TexelBlock& block) {
  BitReader bits(bytes);
  const uint32_t a = bits.read(8);
  const uint32_t b = bits.read(8);
  std::array<uint32_t, 8> palette{a, b, 0, 0, 0, 0, 0, 255};
  const uint32_t steps = a > b ? 7 : 5;
  for (uint32_t step = 1; step < steps; ++step) palette[step + 1] = ((steps - step) * a + step * b) / steps;
  for (Rgba8& texel : block) texel.*channel = palette[bits.read(3)];
}

}  // namespace

TexelBlock decode_bc1(std::string_view block) { return decode_color_block(block, true); }

TexelBlock decode_bc2(std::string_view block) {
  TexelBlock texels = decode_color_block(block.substr(8), false);
  BitReader bits(block);
  for (Rgba8& texel : texels) texel.a = repeat_bits(bits.read(4), 4, 8);
  return texels;
}

TexelBlock decode_bc3(std::string_view block) {
  TexelBlock texels = decode_color_block(block.substr(8), false);
  decode_channel_block(block, &Rgba8::a, texels);
  return texels;
}

TexelBlock decode_bc4(std::string_view block) {
  TexelBlock texels;
  decode_channel_block(block, &Rgba8::r, texels);
  for (Rgba8& texel : texels) texel.g = texel.b = texel.r;
  return texels;
}

TexelBlock decode_bc5(std::string_view block) {
  TexelBlock texels;
  decode_channel_block(block, &Rgba8::r, texels);
  decode_channel_block(block.substr(8), &Rgba8::g, texels);
  for (Rgba8& texel : texels) {
    const Vec2 tilt = Vec2(texel.r, texel.g) / 127.5f - 1.0f;
    texel.b = to_byte(0.5f + 0.5f * std::sqrt(max(1.0f - dot(tilt, tilt), 0.0f)));
  }
  return texels;
}

}  // namespace glimmer
