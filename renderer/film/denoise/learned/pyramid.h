// The filter whose weights the network predicts, after Balint et al., "Neural Partitioning Pyramids for
// Denoising Monte Carlo Renderings" (2023). training/pyramid.py is its twin.
//
// The light is halved in size four times. Then, from the smallest picture up, each pixel becomes a weighted
// mean of its neighbours and of the four nearest pixels of the result so far. So the result is always a mean
// of samples, and the network cannot invent a colour.
#pragma once

#include "glimmer/film/denoise/filter_input.h"
#include "glimmer/film/denoise/learned/tensor.h"

namespace glimmer {

/// Light times a weight, and that weight, which is zero where no pixel is usable.
struct WeightedImage {
  ImageSize size;
  Vec4* pixels = nullptr;

  GLIMMER_HD glm::ivec2 position(uint32_t index) const { return {index % size.width, index / size.width}; }

  GLIMMER_HD Vec4 at(glm::ivec2 position) const {
    const glm::uvec2 place(position);
    return place.x < size.width && place.y < size.height ? pixels[place.y * size.width + place.x]
                                                         : Vec4(0.0f);
  }
};

GLIMMER_HD float sigmoid(float x) { return 1.0f / (1.0f + std::exp(-x)); }

/// The logits are those of the taps, row by row, and then of the four coarser pixels.
template <int Radius, size_t Count>
GLIMMER_HD Vec4 apply_kernel(std::array<float, Count> logits, glm::ivec2 pixel, const WeightedImage& image,
                             const WeightedImage& coarser) {
  constexpr int kSide = 2 * Radius + 1;
  constexpr int kTaps = kSide * kSide;
  float highest = logits[0];
  GLIMMER_UNROLL
  for (int tap = 1; tap < kTaps + 4; ++tap) highest = max(highest, logits[tap]);
  Vec4 sum(0.0f);
  float total = 0.0f;
  GLIMMER_UNROLL
  for (int tap = 0; tap < kTaps; ++tap) {
    const float weight = std::exp(logits[tap] - highest);
    sum += weight * image.at(pixel + glm::ivec2(tap % kSide, tap / kSide) - Radius);
    total += weight;
  }
  GLIMMER_UNROLL
  for (int corner = 0; corner < 4; ++corner) {
    // With equal logits, the interpolation is bilinear.
    const auto share = [](int coordinate, int side) { return (coordinate & 1) == side ? 1.0f : 3.0f; };
    const float weight =
        std::exp(logits[kTaps + corner] - highest) * share(pixel.x, corner & 1) * share(pixel.y, corner >> 1);
    sum += weight * coarser.at({(pixel.x + 2 * (corner & 1) - 1) >> 1, (pixel.y + (corner & 2) - 1) >> 1});
    total += weight;
  }
  return sum / total;
}

namespace kernels {

/// What a pixel's prediction holds after the logits of its kernel.
enum PixelPrediction : uint8_t { TrustInPast = 13, TrustInFresh, HiddenState };

/// Fills the pyramid's base. Where the history lags, the network may prefer this frame's samples.
struct StartPyramid {
  FilterInput input;
  Tensor prediction;
  WeightedImage base;

  GLIMMER_HD void operator()(uint32_t index) const {
    const float share =
        sigmoid(Chunk(prediction.at_double_size(base.position(index))).unpacked()[TrustInFresh]);
    base.pixels[index] =
        input.is_usable(index)
            ? Vec4(mix(input.frame.estimates[index].mean, input.fresh[index].mean, share), 1.0f)
            : Vec4(0.0f);
  }
};

/// The prediction's last three channels weigh a pixel's last three children against its first.
struct ShrinkLevel {
  Tensor prediction;
  WeightedImage finer;
  WeightedImage output;

  GLIMMER_HD void operator()(uint32_t index) const {
    const glm::ivec2 pixel = output.position(index);
    const auto channels = Chunk(prediction.at(1, pixel)).unpacked();
    const Vec4 logits(0.0f, channels[13], channels[14], channels[15]);
    const Vec4 weights = glm::exp(logits - max(max_component(Vec3(logits)), logits.w));
    output.pixels[index] =
        (weights.x * finer.at(2 * pixel) + weights.y * finer.at(2 * pixel + glm::ivec2(1, 0)) +
         weights.z * finer.at(2 * pixel + glm::ivec2(0, 1)) + weights.w * finer.at(2 * pixel + 1)) /
        (sum(Vec3(weights)) + weights.w);
  }
};

struct FilterLevel {
  Tensor prediction;
  WeightedImage input;
  WeightedImage coarser;  ///< Empty at the top.
  WeightedImage output;

  GLIMMER_HD void operator()(uint32_t index) const {
    const glm::ivec2 pixel = output.position(index);
    const auto first = Chunk(prediction.at(0, pixel)).unpacked();
    const auto second = Chunk(prediction.at(1, pixel)).unpacked();
    std::array<float, size_t{2} * Chunk::kChannels> logits;
    GLIMMER_UNROLL
    for (size_t channel = 0; channel < Chunk::kChannels; ++channel) {
      logits[channel] = first[channel];
      logits[Chunk::kChannels + channel] = second[channel];
    }
    output.pixels[index] = apply_kernel<2>(logits, pixel, input, coarser);
  }
};

/// Filters the base, and blends that with the result of the frame before.
struct FinishPyramid {
  /// Training sees only a few frames in a row, so it cannot judge a longer memory.
  static constexpr float kMostOfPast = 0.8f;
  /// The pixel itself stands in if the kernel finds no other.
  static constexpr float kWeightOfOwn = 1e-4f;

  FilterInput input;
  Tensor prediction;
  WeightedImage base;
  WeightedImage coarser;
  std::span<Filtered> output;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (!input.is_usable(index)) {
      output[index] = {input.frame.estimates[index].mean};
      return;
    }
    const glm::ivec2 pixel = base.position(index);
    const auto channels = Chunk(prediction.at_double_size(pixel)).unpacked();
    const Vec4 sum = apply_kernel<1>(channels, pixel, base, coarser) + kWeightOfOwn * base.pixels[index];
    const auto [past, share] = input.recall(index);
    output[index] = {mix(Vec3(sum) / sum.w, past.value, kMostOfPast * share * sigmoid(channels[TrustInPast])),
                     std::tanh(channels[HiddenState])};
  }
};

}  // namespace kernels
}  // namespace glimmer
