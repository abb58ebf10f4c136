#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "glimmer/io/gltf/meshopt.h"

namespace glimmer::gltf {
namespace {

constexpr size_t kGroupSize = 16;
constexpr size_t kLargestBlock = 256;
constexpr size_t kWordSize = sizeof(uint32_t);

/// Reading past the end gives zeros, and is_used_up_exactly() then returns false.
class Stream {
 public:
  explicit Stream(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  uint8_t at(size_t offset) const { return offset < bytes_.size() ? bytes_[offset] : 0; }
  /// Returns the offset of the bytes that it passed over.
  size_t skip(size_t count) { return (position_ += count) - count; }
  uint8_t next() { return at(skip(1)); }
  /// One of the two-bit codes that are packed from `offset` on.
  uint32_t code(size_t offset, size_t index) const {
    return at(offset + index / 4) >> (2 * (index % 4)) & 3u;
  }

  bool is_used_up_exactly() const { return position_ == bytes_.size(); }

 private:
  std::span<const uint8_t> bytes_;
  size_t position_ = 0;
};

/// For each element of a block, four bytes of its difference from the one before.
using Deltas = std::array<uint32_t, kLargestBlock>;

/// A field of all ones says that the byte follows the packed fields in full.
uint32_t read_packed_byte(Stream& stream, size_t offset, size_t index, uint32_t width) {
  const size_t bit = index * width;
  const size_t shift = width == 1 ? bit % 8 : 8 - width - bit % 8;
  const uint32_t ones = (1u << width) - 1;
  const uint32_t field = stream.at(offset + bit / 8) >> shift & ones;
  return field == ones && width < 8 ? stream.next() : field;
}

/// Reads one byte of each of `count` deltas.
void read_plane(Stream& stream, uint32_t control, size_t count, size_t byte, Deltas& deltas) {
  constexpr uint32_t kAllZero = 2;
  constexpr uint32_t kLiteral = 3;
  constexpr std::array<uint32_t, 5> kWidths{0, 1, 2, 4, 8};
  if (control == kAllZero) return;
  if (control == kLiteral) {
    for (size_t index = 0; index < count; ++index) deltas[index] |= uint32_t{stream.next()} << (8 * byte);
    return;
  }
  const size_t group_count = (count + kGroupSize - 1) / kGroupSize;
  const size_t header = stream.skip((group_count + 3) / 4);
  for (size_t group = 0; group < group_count; ++group) {
    const uint32_t width = kWidths[control + stream.code(header, group)];
    const size_t fields = stream.skip(kGroupSize * width / 8);
    for (size_t index = 0; width > 0 && index < kGroupSize; ++index)
      deltas[group * kGroupSize + index] |= read_packed_byte(stream, fields, index, width) << (8 * byte);
  }
}

/// Adds zigzag-coded numbers of `width` bits, side by side, each wrapping by itself.
uint32_t add_lanes(uint32_t word, uint32_t delta, uint32_t width) {
  const uint32_t mask = (1u << width) - 1;
  uint32_t result = 0;
  for (uint32_t shift = 0; shift < 32; shift += width) {
    const uint32_t zigzag = delta >> shift & mask;
    result |= (((word >> shift) + (zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2))) & mask) << shift;
  }
  return result;
}

// A word's mode is one of these. The last has a rotation in its upper four bits.
constexpr uint8_t kByteDeltas = 0;
constexpr uint8_t kShortDeltas = 1;
constexpr uint8_t kRotatedXor = 2;

bool is_valid_mode(uint8_t mode) { return mode <= kShortDeltas || mode % 16 == kRotatedXor; }

uint32_t apply_delta(uint32_t word, uint32_t delta, uint8_t mode) {
  if (mode == kByteDeltas) return add_lanes(word, delta, 8);
  if (mode == kShortDeltas) return add_lanes(word, delta, 16);
  return word ^ std::rotr(delta, mode / 16);
}

}  // namespace

bool decode_meshopt_attributes(std::span<const uint8_t> stream, size_t stride, std::span<uint8_t> elements) {
  constexpr size_t kShortestTail = 24;
  constexpr size_t kBlockBytes = 8192;
  const size_t word_count = stride / kWordSize;
  const size_t tail_size = std::max(stride + word_count, kShortestTail);
  if (stream.size() <= tail_size) return false;
  const std::span<const uint8_t> modes = stream.last(word_count);
  if (!std::ranges::all_of(modes, is_valid_mode)) return false;
  std::array<uint32_t, 256 / kWordSize> latest{};
  std::memcpy(latest.data(), stream.last(stride + word_count).data(), stride);

  Stream blocks(stream.subspan(1, stream.size() - 1 - tail_size));
  const size_t block_size = std::min(kBlockBytes / stride / kGroupSize * kGroupSize, kLargestBlock);
  while (!elements.empty()) {
    const size_t count = std::min(elements.size() / stride, block_size);
    const size_t controls = blocks.skip(word_count);
    for (size_t word = 0; word < word_count; ++word) {
      Deltas deltas{};
      for (size_t byte = 0; byte < kWordSize; ++byte)
        read_plane(blocks, blocks.code(controls + word, byte), count, byte, deltas);
      for (size_t index = 0; index < count; ++index) {
        latest[word] = apply_delta(latest[word], deltas[index], modes[word]);
        std::memcpy(&elements[index * stride + word * kWordSize], &latest[word], kWordSize);
      }
    }
    elements = elements.subspan(count * stride);
  }
  return blocks.is_used_up_exactly();
}

}  // namespace glimmer::gltf
