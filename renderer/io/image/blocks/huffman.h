#pragma once

#include <array>
#include <span>
#include <vector>

#include "glimmer/io/image/blocks/bit_reader.h"

namespace glimmer {

/// A canonical code, as in Deflate. Damaged data throws std::runtime_error.
class HuffmanCode {
 public:
  /// Reads a table as BasisLZ stores it.
  static HuffmanCode read(BitReader& bits);

  uint32_t decode(BitReader& bits) const;

 private:
  static constexpr uint32_t kLongest = 16;

  /// `lengths` has the number of bits of each symbol, or zero for one that is never used.
  explicit HuffmanCode(std::span<const uint8_t> lengths);

  std::array<uint32_t, kLongest + 1> counts_{};  ///< Of the codes of each length.
  std::vector<uint16_t> symbols_;                ///< In the order of their codes.
};

}  // namespace glimmer
