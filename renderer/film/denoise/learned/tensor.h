#pragma once

#include <array>

#include "glimmer/math/half.h"
#include "glimmer/math/image.h"

namespace glimmer {

/// Sixteen channels of one pixel, which is as many as one instruction of a tensor core sums over.
struct alignas(16) Chunk {
  static constexpr uint32_t kChannels = 16;

  std::array<HalfPair, kChannels / 2> pairs;

  GLIMMER_HD static Chunk of(const std::array<float, kChannels>& values) {
    Chunk chunk;
    GLIMMER_UNROLL
    for (size_t pair = 0; pair < kChannels / 2; ++pair)
      chunk.pairs[pair] = HalfPair({values[2 * pair], values[2 * pair + 1]});
    return chunk;
  }

  GLIMMER_HD std::array<float, kChannels> unpacked() const {
    std::array<float, kChannels> values;
    GLIMMER_UNROLL
    for (size_t pair = 0; pair < kChannels / 2; ++pair) {
      const Vec2 both = pairs[pair].unpacked();
      values[2 * pair] = both.x;
      values[2 * pair + 1] = both.y;
    }
    return values;
  }
};

/// A picture of many channels, as one plane of chunks after another.
struct Tensor {
  Chunk* data = nullptr;
  ImageSize size;
  uint32_t planes = 0;

  GLIMMER_HD Chunk& at(uint32_t plane, glm::uvec2 pixel) const {
    return data[(plane * size.height + pixel.y) * size.width + pixel.x];
  }

  /// Four planes hold a picture of twice the size: one for each pixel of a square of 2x2.
  GLIMMER_HD Chunk& at_double_size(glm::uvec2 pixel) const {
    return at(2 * (pixel.y & 1) + (pixel.x & 1), pixel / 2u);
  }
};

}  // namespace glimmer
