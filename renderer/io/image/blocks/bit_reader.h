#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace glimmer {

/// Reads each byte from its lowest bit up. A step past the end throws std::runtime_error.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  /// `count` may be up to 32.
  uint32_t read(uint32_t count) {
    for (; held_ < count; held_ += 8) {
      if (bytes_.empty()) throw std::runtime_error("the image is damaged or truncated");
      bits_ |= uint64_t{static_cast<uint8_t>(bytes_.front())} << held_;
      bytes_.remove_prefix(1);
    }
    const auto value = static_cast<uint32_t>(bits_ & ((uint64_t{1} << count) - 1));
    bits_ >>= count;
    held_ -= count;
    return value;
  }

 private:
  std::string_view bytes_;
  uint64_t bits_ = 0;
  uint32_t held_ = 0;
};

/// Widens a number by repeating its bits, so that the highest value stays the highest.
constexpr uint32_t repeat_bits(uint32_t value, uint32_t from, uint32_t to) {
  uint32_t result = value << (to - from);
  for (uint32_t filled = from; filled < to; filled *= 2) result |= result >> filled;
  return result;
}

}  // namespace glimmer
