#include <algorithm>
#include <bit>

#include "glimmer/io/image/blocks/bit_reader.h"
#include "glimmer/io/image/blocks/blocks.h"

namespace glimmer {
namespace {

/// All but `subsets` and `has_shared_low_bits` are numbers of bits.
struct Bc7Mode {
  uint8_t subsets, partition, rotation, selection, color, alpha, low;
  bool has_shared_low_bits;  ///< Both ends of a subset have the same one.
  uint8_t index, second_index;
};

constexpr auto kBc7Modes = std::to_array<Bc7Mode>({
    {3, 4, 0, 0, 4, 0, 1, false, 3, 0},
    {2, 6, 0, 0, 6, 0, 1, true, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, false, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, false, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, false, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, false, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, false, 4, 0},
    {2, 6, 0, 0, 5, 5, 1, false, 2, 0},
});

// The subset of each texel, from the lowest bits up.
constexpr std::array<uint16_t, 64> kBc7Halves{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<uint32_t, 64> kBc7Thirds{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

// For each subset but the first, the texel whose index is stored without its highest bit.
constexpr std::array<uint8_t, 64> kBc7HalfAnchors{
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
constexpr std::array<uint8_t, 64> kBc7SecondThirdAnchors{
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3};
constexpr std::array<uint8_t, 64> kBc7LastThirdAnchors{
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8};

uint32_t bc7_subset(const Bc7Mode& mode, uint32_t partition, uint32_t texel) {
  if (mode.subsets == 2) return (kBc7Halves[partition] >> texel) & 1;
  return mode.subsets == 3 ? (kBc7Thirds[partition] >> (2 * texel)) & 3 : 0;
}

bool is_bc7_anchor(const Bc7Mode& mode, uint32_t partition, uint32_t texel) {
  return texel == 0 || (mode.subsets == 2 && texel == kBc7HalfAnchors[partition]) ||
         (mode.subsets == 3 &&
          (texel == kBc7SecondThirdAnchors[partition] || texel == kBc7LastThirdAnchors[partition]));
}

/// Both ends of each subset in turn, with 8 bits a channel.
std::array<glm::uvec4, 6> read_bc7_ends(const Bc7Mode& mode, BitReader& bits) {
  const glm::uvec4 widths(UVec3(mode.color), mode.alpha);
  std::array<glm::uvec4, 6> ends{};
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2 * mode.subsets; ++end) ends[end][channel] = bits.read(widths[channel]);
  }
  uint32_t low = 0;
  for (int end = 0; end < 2 * mode.subsets; ++end) {
    if (!mode.has_shared_low_bits || end % 2 == 0) low = bits.read(mode.low);
    for (int channel = 0; channel < 4; ++channel) {
      uint32_t& value = ends[end][channel];
      value =
          widths[channel] == 0 ? 255 : repeat_bits(value << mode.low | low, widths[channel] + mode.low, 8);
    }
  }
  return ends;
}

/// From 0 to 64.
std::array<uint32_t, 16> read_bc7_weights(const Bc7Mode& mode, uint32_t partition, uint32_t width,
                                          BitReader& bits) {
  const uint32_t highest = (1u << width) - 1;
  std::array<uint32_t, 16> weights{};
  for (uint32_t texel = 0; texel < weights.size(); ++texel) {
    const uint32_t index = bits.read(width - (is_bc7_anchor(mode, partition, texel) ? 1 : 0));
    weights[texel] = (64 * index + highest / 2) / highest;
  }
  return weights;
}

}  // namespace

TexelBlock decode_bc7(std::string_view block) {
  TexelBlock texels;
  const uint32_t number = std::countr_zero(static_cast<uint8_t>(block.front()));
  if (number >= kBc7Modes.size()) {
    texels.fill({0, 0, 0, 0});
    return texels;
  }
  const Bc7Mode& mode = kBc7Modes[number];
  BitReader bits(block);
  bits.read(number + 1);
  const uint32_t partition = bits.read(mode.partition);
  const uint32_t rotation = bits.read(mode.rotation);
  const bool swaps_weights = bits.read(mode.selection) == 1;
  const auto ends = read_bc7_ends(mode, bits);
  auto of_color = read_bc7_weights(mode, partition, mode.index, bits);
  auto of_alpha = mode.second_index == 0 ? of_color : read_bc7_weights(mode, 0, mode.second_index, bits);
  if (swaps_weights) std::swap(of_color, of_alpha);

  for (uint32_t texel = 0; texel < texels.size(); ++texel) {
    const size_t first = size_t{2} * bc7_subset(mode, partition, texel);
    const glm::uvec4 weight(UVec3(of_color[texel]), of_alpha[texel]);
    glm::vec<4, uint8_t> value(((64u - weight) * ends[first] + weight * ends[first + 1] + 32u) / 64u);
    if (rotation > 0) std::swap(value[rotation - 1], value.a);
    texels[texel] = {value.r, value.g, value.b, value.a};
  }
  return texels;
}

}  // namespace glimmer
