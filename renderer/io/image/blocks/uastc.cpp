#include <algorithm>
#include <bit>
#include <span>

#include "glimmer/io/image/blocks/bit_reader.h"
#include "glimmer/io/image/blocks/blocks.h"

namespace glimmer {
namespace {

/// A digit for each texel, which is its subset.
using UastcPattern = std::string_view;

constexpr auto kUastcWhole = std::to_array<UastcPattern>({"0000000000000000"});
constexpr auto kUastcHalves = std::to_array<UastcPattern>(
    {"0011001100110011", "0001000100010001", "1000100010001000", "0001001100110111", "1111111011101100",
     "0011011101111111", "1110110010000000", "1111111011001000", "0000000000010011", "1100100000000000",
     "0000000101111111", "1111111111101000", "1110100000000000", "1111111100000000", "0000111111111111",
     "1111111111110000", "1000111011111111", "1111111101110001", "0111001100010000", "0011000100000000",
     "0000100011001110", "1111111101110011", "1000110011001110", "0011000100010000", "1111011101110011",
     "0110011001100110", "1111000000001111", "1010101010101010", "1111000011110000", "1001001101101100"});
constexpr auto kUastcOtherHalves = std::to_array<UastcPattern>(
    {"0000111100000000", "0010001000100010", "1100110010000000", "0000000100110011", "1111111100001111",
     "0100010001000100", "0001001111111111", "0111001100110011", "1100000000111100", "0111011100000000",
     "0000000011101110", "1100000000001100", "0111001100000000", "0000000111111111", "1111111111110110",
     "1100110011001000", "1111111110001000", "0011011011001000", "1111011100000000"});
constexpr auto kUastcThirds = std::to_array<UastcPattern>(
    {"0000000011221122", "1111111100002222", "1111000000002222", "1111222200000000", "1120112011201120",
     "0112011201120112", "0211021102110211", "2000200021112111", "2012201220122012", "1111000022221111",
     "0022001100110022"});

struct UastcMode {
  uint8_t code;
  uint8_t code_bits;
  uint8_t hint_bits;  ///< These serve only transcoders.
  uint8_t channels;   ///< Two are grey and alpha.
  uint8_t end_bits;
  uint8_t base;  ///< Of one more digit that each end has: 3, 5, or 1 if there is none.
  uint8_t weight_bits;
  uint8_t planes = 1;
  uint8_t subsets = 1;
  std::span<const UastcPattern> patterns = kUastcWhole;
};

constexpr size_t kUastcSolidMode = 8;
constexpr auto kUastcModes = std::to_array<UastcMode>({
    {0x01, 4, 15, 3, 6, 3, 4},
    {0x35, 6, 15, 3, 8, 1, 2},
    {0x1D, 5, 15, 3, 4, 1, 3, 1, 2, kUastcHalves},
    {0x03, 5, 15, 3, 2, 3, 2, 1, 3, kUastcThirds},
    {0x13, 5, 15, 3, 3, 5, 2, 1, 2, kUastcHalves},
    {0x0B, 5, 15, 3, 8, 1, 3},
    {0x1B, 5, 15, 3, 5, 5, 2, 2},
    {0x07, 5, 15, 3, 3, 5, 2, 1, 2, kUastcOtherHalves},
    {0x17, 5, 0, 4, 8, 1, 0},
    {0x0F, 5, 23, 4, 4, 1, 2, 1, 2, kUastcHalves},
    {0x02, 3, 17, 4, 4, 3, 4},
    {0x00, 2, 17, 4, 4, 3, 2, 2},
    {0x06, 3, 17, 4, 6, 3, 3},
    {0x1F, 5, 23, 4, 8, 1, 1, 2},
    {0x0D, 5, 23, 4, 8, 1, 2},
    {0x05, 7, 23, 2, 8, 1, 4},
    {0x15, 6, 23, 2, 8, 1, 2, 1, 2, kUastcHalves},
    {0x25, 6, 23, 2, 8, 1, 2, 2},
    {0x09, 4, 15, 3, 5, 1, 5},
});

/// ASTC's rule for the 8-bit value of an end. The lowest bit mirrors it, and the digit is the finest step.
uint32_t unquantize_end(const UastcMode& mode, uint32_t digit, uint32_t bits) {
  if (mode.base == 1) return repeat_bits(bits, mode.end_bits, 8);
  const uint32_t rest = bits >> 1;
  const auto with_trit = [&] {
    if (mode.end_bits == 2) return 93 * digit + 0x116 * rest;
    return mode.end_bits == 4 ? 22 * digit + (rest << 6 | rest) : 5 * digit + (rest << 4 | rest >> 4);
  };
  const auto with_quint = [&] {
    return mode.end_bits == 3 ? 26 * digit + (rest << 7 | rest << 1 | rest >> 1)
                              : 6 * digit + (rest << 5 | rest >> 3);
  };
  const uint32_t mirror = bits % 2 == 1 ? 0x1FF : 0;
  return (mirror & 0x80) | ((mode.base == 3 ? with_trit() : with_quint()) ^ mirror) >> 2;
}

/// The low and the high end of each channel of each subset, in turn.
std::array<uint32_t, 18> read_uastc_ends(const UastcMode& mode, BitReader& bits) {
  const uint32_t count = 2u * mode.channels * mode.subsets;
  std::array<uint32_t, 18> ends{};
  // Up to five trits or three quints are packed as one number.
  const uint32_t group = mode.base == 3 ? 5 : 3;
  for (uint32_t first = 0; mode.base > 1 && first < count; first += group) {
    const uint32_t digits = std::min(group, count - first);
    uint32_t packed = bits.read(mode.base == 3 ? (8 * digits + 4) / 5 : (7 * digits + 2) / 3);
    for (uint32_t digit = 0; digit < digits; ++digit, packed /= mode.base)
      ends[first + digit] = packed % mode.base;
  }
  for (uint32_t end = 0; end < count; ++end)
    ends[end] = unquantize_end(mode, ends[end], bits.read(mode.end_bits));
  return ends;
}

/// From 0 to 64. The first texel of each subset has no highest bit.
uint32_t read_uastc_weight(const UastcMode& mode, bool is_anchor, BitReader& bits) {
  const uint32_t weight = repeat_bits(bits.read(mode.weight_bits - (is_anchor ? 1 : 0)), mode.weight_bits, 6);
  return weight > 32 ? weight + 1 : weight;
}

TexelBlock filled_block(Rgba8 texel) {
  TexelBlock block;
  block.fill(texel);
  return block;
}

TexelBlock interpolate_uastc(const UastcMode& mode, UastcPattern pattern, BitReader& bits) {
  const uint32_t apart = mode.planes == 1 ? kNone : mode.channels == 2 ? 1 : bits.read(2);
  const std::array<uint32_t, 18> ends = read_uastc_ends(mode, bits);
  TexelBlock block;
  for (size_t texel = 0; texel < block.size(); ++texel) {
    const bool is_anchor = pattern.find(pattern[texel]) == texel;
    const uint32_t usual = read_uastc_weight(mode, is_anchor, bits);
    const uint32_t other = mode.planes == 1 ? usual : read_uastc_weight(mode, is_anchor, bits);
    std::array<uint8_t, 4> values{0, 0, 0, 255};
    for (uint32_t channel = 0; channel < mode.channels; ++channel) {
      const size_t low = size_t{2} * ((pattern[texel] - '0') * mode.channels + channel);
      const uint32_t weight = channel == apart ? other : usual;
      values[channel] = (257 * (ends[low] * (64 - weight) + ends[low + 1] * weight) + 32) >> 14;
    }
    const auto [r, g, b, a] = values;
    block[texel] = mode.channels == 2 ? Rgba8{r, r, r, g} : Rgba8{r, g, b, a};
  }
  return block;
}

}  // namespace

TexelBlock decode_uastc(std::string_view block) {
  constexpr Rgba8 kErrorColor{255, 0, 255};
  const auto mode = std::ranges::find_if(kUastcModes, [&](const UastcMode& any) {
    return (block.front() & ((1 << any.code_bits) - 1)) == any.code;
  });
  if (mode == kUastcModes.end()) return filled_block(kErrorColor);
  BitReader bits(block);
  bits.read(mode->code_bits + mode->hint_bits);
  if (mode == &kUastcModes[kUastcSolidMode]) return filled_block(std::bit_cast<Rgba8>(bits.read(32)));
  const uint32_t pattern = bits.read(std::bit_width(mode->patterns.size() - 1));
  if (pattern >= mode->patterns.size()) return filled_block(kErrorColor);
  return interpolate_uastc(*mode, mode->patterns[pattern], bits);
}

}  // namespace glimmer
