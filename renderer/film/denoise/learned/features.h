// What the network is told of each pixel. Light and distance are relative to their surroundings, so neither a
// scene's brightness nor its scale makes any difference.
#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/film/denoise/filter_input.h"
#include "glimmer/film/denoise/learned/tensor.h"

namespace glimmer {

/// Means over squares of pixels: of the luminance and of the distance's logarithm, times the share that is
/// usable, and that share.
struct Surroundings {
  static constexpr uint32_t kSide = 16;

  ImageSize size;
  std::span<const Vec4> squares;

  GLIMMER_HD static float log_distance(const GuidePixel& guide) {
    return std::log(clamp(guide.distance, 1e-12f, 1e12f));
  }

  /// The luminance and the distance's logarithm.
  GLIMMER_HD Vec2 at(glm::uvec2 pixel) const {
    const Vec2 position = glm::max((Vec2(pixel) + 0.5f) / static_cast<float>(kSide) - 0.5f, 0.0f);
    const glm::uvec2 corner(position);
    const Vec2 weight = position - Vec2(corner);
    const auto read = [&](uint32_t right, uint32_t down) {
      return squares[min(corner.y + down, size.height - 1) * size.width +
                     min(corner.x + right, size.width - 1)];
    };
    const Vec4 sums =
        mix(mix(read(0, 0), read(1, 0), weight.x), mix(read(0, 1), read(1, 1), weight.x), weight.y);
    return {max(sums.x / sums.z, 1e-12f), sums.y / sums.z};
  }
};

/// Queues the kernels that fill `squares`.
Surroundings measure_surroundings(const Device& device, const FilterInput& input, Buffer<Vec4>& squares);

/// Queues the kernel that fills `features`, which is at double size and may reach beyond the picture.
void describe_pixels(const Device& device, const FilterInput& input, const Surroundings& surroundings,
                     const Tensor& features);

namespace kernels {

/// Runs over the columns of each row of squares.
struct SumColumns {
  FilterInput input;
  std::span<Vec4> columns;

  GLIMMER_HD void operator()(uint32_t column) const {
    const uint32_t width = input.frame.size.width;
    Vec3 sums(0.0f);
    for (uint32_t row = 0; row < Surroundings::kSide; ++row) {
      const uint32_t index = input.frame.index({column % width, column / width * Surroundings::kSide + row});
      if (!input.is_usable(index)) continue;
      sums += Vec3(max(luminance(input.frame.estimates[index].mean), 0.0f),
                   Surroundings::log_distance(input.guides[index]), 1.0f);
    }
    columns[column] = {sums, 0.0f};
  }
};

struct SumSquares {
  uint32_t width;  ///< Of the picture.
  uint32_t squares_across;
  std::span<const Vec4> columns;
  std::span<Vec4> squares;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t first = index % squares_across * Surroundings::kSide;
    Vec4 sums(0.0f);
    for (uint32_t x = first; x < min(first + Surroundings::kSide, width); ++x)
      sums += columns[index / squares_across * width + x];
    squares[index] = sums / static_cast<float>(Surroundings::kSide * Surroundings::kSide);
  }
};

/// The last two features are recurrent. training/pyramid.py works them out in the same way.
struct DescribePixels {
  FilterInput input;
  Surroundings surroundings;
  Tensor features;

  GLIMMER_HD void operator()(uint32_t number) const {
    const glm::uvec2 pixel(number % (2 * features.size.width), number / (2 * features.size.width));
    const uint32_t index = input.frame.index(pixel);
    features.at_double_size(pixel) =
        input.is_usable(index) ? describe(index, surroundings.at(pixel)) : Chunk{};
  }

  GLIMMER_HD Chunk describe(uint32_t index, Vec2 around) const {
    const auto relative = [&](float light) { return std::log(1.0f + max(light, 0.0f) / around.x); };
    const auto root = [](float albedo) { return std::sqrt(saturate(albedo)); };
    const GuidePixel guide = input.guides[index];
    const Estimate estimate = input.frame.estimates[index];
    const float brightness = luminance(estimate.mean);
    const float samples = input.frame.lineages[index].samples;
    const float error = std::sqrt(max(estimate.mean_square - square(brightness), 0.0f) / samples);
    const Vec3 normal = input.frame.camera.to_view(guide.normal);
    const auto [past, share] = input.recall(index);
    return Chunk::of({relative(estimate.mean.x), relative(estimate.mean.y), relative(estimate.mean.z),
                      relative(luminance(input.fresh[index].mean)), relative(4.0f * error),
                      0.125f * std::log2(min(samples, 1024.0f)), root(guide.albedo.x), root(guide.albedo.y),
                      root(guide.albedo.z), normal.x, normal.y, normal.z,
                      0.5f * std::asinh(20.0f * (Surroundings::log_distance(guide) - around.y)),
                      0.5f + guide.diffuse,
                      2.0f * share * (relative(luminance(past.value)) - relative(brightness)),
                      share * (1.0f + 0.5f * past.variance)});
  }
};

}  // namespace kernels
}  // namespace glimmer
