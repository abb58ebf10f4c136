// One layer of the network, in two versions: a plain one for any device, and one for tensor cores.
#pragma once

#include "glimmer/film/denoise/learned/tensor.h"
#include "glimmer/film/denoise/learned/tensor_core.h"

namespace glimmer {

/// A layer's numbers, and what it reads and writes. Beyond their edges, the inputs are zero.
struct Convolution {
  Tensor input;
  Tensor coarse_input;  ///< Its planes, if it has any, follow the input's. It has half the size, and is
                        ///< enlarged.
  Tensor output;
  uint32_t stride = 1;   ///< The input's size over the output's.
  int radius = 1;        ///< With 0, it is a linear map of each pixel. With 1, a ReLU follows.
  const Chunk* weights;  ///< By plane of the inputs, by tap, and by channel of the output.
  const Chunk* biases;

  GLIMMER_HD uint32_t input_planes() const { return input.planes + coarse_input.planes; }
  GLIMMER_HD uint32_t channels() const { return output.planes * Chunk::kChannels; }

  /// What a tap of an output pixel reads. It is null beyond the edge.
  GLIMMER_HD const Chunk* source(uint32_t plane, glm::uvec2 pixel, glm::ivec2 tap) const {
    const glm::uvec2 place = pixel * stride + glm::uvec2(tap);
    if (place.x >= input.size.width || place.y >= input.size.height) return nullptr;
    return plane < input.planes ? &input.at(plane, place)
                                : &coarse_input.at(plane - input.planes, place / 2u);
  }

  /// Finishes an even channel and the next from their sums.
  GLIMMER_HD void store(glm::uvec2 pixel, uint32_t channel, Vec2 sums) const {
    const uint32_t plane = channel / Chunk::kChannels;
    const uint32_t pair = channel % Chunk::kChannels / 2;
    const Vec2 values = sums + biases[plane].pairs[pair].unpacked();
    output.at(plane, pixel).pairs[pair] = HalfPair(radius > 0 ? glm::max(values, 0.0f) : values);
  }
};

namespace kernels {

/// Runs over the pairs of channels of each pixel.
struct ConvolvePixels : Convolution {
  size_t count() const { return output.size.pixel_count() * (channels() / 2); }

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t channel = 2 * (index % (channels() / 2));
    const uint32_t number = index / (channels() / 2);
    const glm::uvec2 pixel(number % output.size.width, number / output.size.width);
    const Chunk* row = weights + channel;
    Vec2 sums(0.0f);
    for (uint32_t plane = 0; plane < input_planes(); ++plane) {
      for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x, row += channels()) {
          if (const Chunk* values = source(plane, pixel, {x, y}))
            sums += Vec2(dot(*values, row[0]), dot(*values, row[1]));
        }
      }
    }
    store(pixel, channel, sums);
  }

  GLIMMER_HD static float dot(const Chunk& a, const Chunk& b) {
    Vec2 sums(0.0f);
    for (size_t pair = 0; pair < a.pairs.size(); ++pair)
      sums += a.pairs[pair].unpacked() * b.pairs[pair].unpacked();
    return sums.x + sums.y;
  }
};

/// Runs over the lanes of warps. Each warp makes `Groups` groups of 8 channels for 16x4 pixels, as a product
/// of matrices for each row, tap and plane. Its lanes read straight from the cache, where the nine taps find
/// each value.
template <int Groups, int Radius>
struct ConvolveTiles : Convolution {
  static constexpr int kResidentBlocks = 3;
  static constexpr uint32_t kColumns = 16;
  static constexpr uint32_t kRows = 4;
  static constexpr uint32_t kChannels = 8 * Groups;

  using Sums = std::array<std::array<Fragment<Vec4>, Groups>, kRows>;

  GLIMMER_HD uint32_t slices() const { return channels() / kChannels; }
  GLIMMER_HD uint32_t tiles_across() const { return (output.size.width + kColumns - 1) / kColumns; }
  size_t count() const {
    return size_t{kWarpSize} * slices() * tiles_across() * ((output.size.height + kRows - 1) / kRows);
  }

  GLIMMER_HD void operator()(uint32_t index) const {
    if (index % kLanesInThread != 0) return;
    const uint32_t lane = index % kWarpSize;
    const uint32_t warp = index / kWarpSize;
    const uint32_t first_channel = warp % slices() * kChannels;
    const uint32_t tile = warp / slices();
    const glm::uvec2 corner(tile % tiles_across() * kColumns, tile / tiles_across() * kRows);

    Sums sums{};
    const Chunk* row = weights + first_channel;
    for (uint32_t plane = 0; plane < input_planes(); ++plane) {
      GLIMMER_UNROLL
      for (int tap = 0; tap < (2 * Radius + 1) * (2 * Radius + 1); ++tap, row += channels())
        add_tap(sums, lane, corner, plane, {tap % (2 * Radius + 1) - Radius, tap / (2 * Radius + 1) - Radius},
                row);
    }
    GLIMMER_UNROLL
    for (uint32_t y = 0; y < kRows; ++y) {
      GLIMMER_UNROLL
      for (uint32_t group = 0; group < Groups; ++group)
        store_group(sums[y][group], lane, corner + glm::uvec2(0, y), first_channel + 8 * group);
    }
  }

  GLIMMER_HD void add_tap(Sums& sums, uint32_t lane, glm::uvec2 corner, uint32_t plane, glm::ivec2 tap,
                          const Chunk* row) const {
    std::array<Fragment<Quarter>, Groups> factors;
    GLIMMER_UNROLL
    for (uint32_t group = 0; group < Groups; ++group)
      factors[group] = load_rows(lane, [&](uint32_t channel) { return row + size_t{8} * group + channel; });
    GLIMMER_UNROLL
    for (uint32_t y = 0; y < kRows; ++y) {
      const auto left =
          load_rows(lane, [&](uint32_t x) { return source(plane, corner + glm::uvec2(x, y), tap); });
      const auto right =
          load_rows(lane, [&](uint32_t x) { return source(plane, corner + glm::uvec2(8 + x, y), tap); });
      GLIMMER_UNROLL
      for (uint32_t group = 0; group < Groups; ++group)
        multiply_accumulate(sums[y][group], left, right, factors[group]);
    }
  }

  GLIMMER_HD void store_group(const Fragment<Vec4>& sums, uint32_t first_lane, glm::uvec2 start,
                              uint32_t channel) const {
    if (start.y >= output.size.height) return;
    for (uint32_t slot = 0; slot < kLanesInThread; ++slot) {
      const uint32_t lane = first_lane + slot;
      const uint32_t x = start.x + lane / 4;
      if (x < output.size.width) store({x, start.y}, channel + 2 * (lane % 4), {sums[slot].x, sums[slot].y});
      if (x + 8 < output.size.width)
        store({x + 8, start.y}, channel + 2 * (lane % 4), {sums[slot].z, sums[slot].w});
    }
  }
};

}  // namespace kernels
}  // namespace glimmer
