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

  /// Finishes an even channel and the next from their sums.
  GLIMMER_HD HalfPair activate(uint32_t channel, Vec2 sums) const {
    const Vec2 values =
        sums + biases[channel / Chunk::kChannels].pairs[channel % Chunk::kChannels / 2].unpacked();
    return HalfPair(radius > 0 ? glm::max(values, 0.0f) : values);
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
    output.at(channel / Chunk::kChannels, pixel).pairs[channel % Chunk::kChannels / 2] =
        activate(channel, sums);
  }

  /// What a tap of an output pixel reads. It is null beyond the edge.
  GLIMMER_HD const Chunk* source(uint32_t plane, glm::uvec2 pixel, glm::ivec2 tap) const {
    const glm::uvec2 place = pixel * stride + glm::uvec2(tap);
    if (place.x >= input.size.width || place.y >= input.size.height) return nullptr;
    return plane < input.planes ? &input.at(plane, place)
                                : &coarse_input.at(plane - input.planes, place / 2u);
  }

  GLIMMER_HD static float dot(const Chunk& a, const Chunk& b) {
    Vec2 sums(0.0f);
    for (size_t pair = 0; pair < a.pairs.size(); ++pair)
      sums += a.pairs[pair].unpacked() * b.pairs[pair].unpacked();
    return sums.x + sums.y;
  }
};

/// Runs over the lanes of warps. Each warp makes `Groups` groups of 8 channels for 16x4 pixels, as a product
/// of matrices for each row, tap and plane. Its lanes read straight from the cache, and each row of
/// inputs that they have read serves all the taps above and below each other.
template <int Groups, int Radius, int Stride>
struct ConvolveTiles : Convolution {
  static constexpr int kResidentBlocks = 3;
  static constexpr uint32_t kColumns = 16;
  static constexpr uint32_t kRows = 4;
  static constexpr uint32_t kChannels = 8 * Groups;
  static constexpr uint32_t kSide = 2 * Radius + 1;
  static constexpr uint32_t kInputRows = Stride * (kRows - 1) + kSide;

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
    const Chunk* taps = weights + first_channel;
    const glm::uvec2 first_input = corner * uint32_t{Stride} - uint32_t{Radius};
    for (uint32_t plane = 0; plane < input_planes(); ++plane, taps += kSide * kSide * channels()) {
      const bool is_coarse = plane >= input.planes;
      const Plane values =
          is_coarse ? Plane{&coarse_input.at(plane - input.planes, {0, 0}), coarse_input.size.width, 1}
                    : Plane{&input.at(plane, {0, 0}), input.size.width, 0};
      GLIMMER_UNROLL
      for (uint32_t x = 0; x < kSide; ++x)
        add_column(sums, lane, values, first_input + glm::uvec2(x, 0), taps + x * channels());
    }
    GLIMMER_UNROLL
    for (uint32_t y = 0; y < kRows; ++y) {
      GLIMMER_UNROLL
      for (uint32_t group = 0; group < Groups; group += 2)
        store_plane(sums[y][group], sums[y][group + 1], lane, corner + glm::uvec2(0, y),
                    first_channel + 8 * group);
    }
  }

  struct Plane {
    const Chunk* chunks;
    uint32_t width;
    uint32_t shift;  ///< 1 if it is enlarged.
  };

  /// Adds the taps that lie above each other. `first` is the input of the first, for the tile's corner.
  GLIMMER_HD void add_column(Sums& sums, uint32_t lane, const Plane& plane, glm::uvec2 first,
                             const Chunk* taps) const {
    std::array<std::array<Fragment<Quarter>, 2>, kInputRows> rows;
    GLIMMER_UNROLL
    for (uint32_t row = 0; row < kInputRows; ++row) {
      GLIMMER_UNROLL
      for (uint32_t half = 0; half < 2; ++half) {
        rows[row][half] = load_rows(lane, [&](uint32_t column) -> std::optional<const Chunk*> {
          const glm::uvec2 place = first + glm::uvec2(Stride * (8 * half + column), row);
          if (place.x >= input.size.width || place.y >= input.size.height) return std::nullopt;
          return plane.chunks + ((place.y >> plane.shift) * plane.width + (place.x >> plane.shift));
        });
      }
    }
    GLIMMER_UNROLL
    for (uint32_t tap = 0; tap < kSide; ++tap) {
      GLIMMER_UNROLL
      for (uint32_t group = 0; group < Groups; ++group) {
        const auto factors = load_rows(lane, [&](uint32_t column) {
          return std::optional(taps + tap * kSide * channels() + channel_of(group, column));
        });
        GLIMMER_UNROLL
        for (uint32_t y = 0; y < kRows; ++y)
          multiply_accumulate(sums[y][group], rows[Stride * y + tap][0], rows[Stride * y + tap][1], factors);
      }
    }
  }

  /// Two groups interleave their pairs of channels, so that a lane ends up with four that it can store at
  /// once.
  GLIMMER_HD static uint32_t channel_of(uint32_t group, uint32_t column) {
    return 16 * (group / 2) + 4 * (column / 2) + 2 * (group % 2) + column % 2;
  }

  GLIMMER_HD void store_plane(const Fragment<Vec4>& low, const Fragment<Vec4>& high, uint32_t first_lane,
                              glm::uvec2 start, uint32_t first_channel) const {
    if (start.y >= output.size.height) return;
    for (uint32_t slot = 0; slot < kLanesInThread; ++slot) {
      const uint32_t lane = first_lane + slot;
      const uint32_t channel = first_channel + 4 * (lane % 4);
      const auto store = [&](uint32_t x, Vec2 first, Vec2 second) {
        if (x >= output.size.width) return;
        store_quarter(output.at(first_channel / Chunk::kChannels, {x, start.y}), lane,
                      {activate(channel, first), activate(channel + 2, second)});
      };
      store(start.x + lane / 4, {low[slot].x, low[slot].y}, {high[slot].x, high[slot].y});
      store(start.x + lane / 4 + 8, {low[slot].z, low[slot].w}, {high[slot].z, high[slot].w});
    }
  }
};

}  // namespace kernels
}  // namespace glimmer
