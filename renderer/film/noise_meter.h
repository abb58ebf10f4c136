#pragma once

#include <vector>

#include "glimmer/film/film.h"

namespace glimmer {

/// How noisy a film is.
struct NoiseReading {
  /// The luminance that is typical of the picture. It is zero if the picture is black.
  float brightness = 0.0f;
  /// For each tile: the variance of its pixels' means, relative to the square of their brightness.
  std::vector<float> variances;

  /// The relative error that all but the noisiest 5% of the picture is within, after so many samples. What
  /// has next to no noise in a single one, such as the sky, is not counted.
  float level(uint32_t samples) const;
};

/// With one sample, the differences within a tile stand in for a pixel's own.
NoiseReading measure_noise(const Device& device, const Film& film);

/// The mean of value_at(index) over the pixels of a tile.
template <class ValueAt>
GLIMMER_HD float mean_over_tile(ImageSize image, uint32_t tile, ValueAt value_at) {
  const uint32_t first = tile * kTilePixels;
  const uint32_t count = min(kTilePixels, image.width * image.height - first);
  float total = 0.0f;
  for (uint32_t pixel = first; pixel < first + count; ++pixel) total += value_at(film_index(image, pixel));
  return total / static_cast<float>(count);
}

namespace kernels {

struct MeasureTileBrightness {
  ImageSize image;
  std::span<const LightPixel> light;
  std::span<float> brightness;

  GLIMMER_HD void operator()(uint32_t tile) const {
    brightness[tile] = mean_over_tile(image, tile, [&](size_t index) {
      return min(luminance(light[index].mean()), LightPixel::kBrightestSquared);
    });
  }
};

struct MeasureTileVariance {
  /// A pixel's own mean is trusted as much as its tile's once it has this many samples.
  static constexpr float kSamplesToTrust = 16.0f;

  ImageSize image;
  std::span<const LightPixel> light;
  std::span<const BackdropPixel> backdrop;  ///< May be empty.
  std::span<const float> brightness;
  float darkest;  ///< Noise in what is darker than this does not show any more for that.
  std::span<float> variances;

  GLIMMER_HD void operator()(uint32_t tile) const {
    variances[tile] =
        mean_over_tile(image, tile, [&](size_t index) { return variance_at(index, brightness[tile]); });
  }

  GLIMMER_HD float variance_at(size_t index, float around) const {
    const LightPixel pixel = light[index];
    const auto samples = static_cast<float>(pixel.samples);
    const float own = min(luminance(pixel.mean()), LightPixel::kBrightestSquared);
    const float expected = glm::mix(around, own, samples / (samples + kSamplesToTrust));
    const float absolute =
        pixel.samples > 1 ? pixel.variance_of_sum() / (samples * (samples - 1.0f)) : square(own - around);
    const float variance = absolute / max(square(expected) + square(darkest), 1e-30f);
    if (backdrop.empty()) return variance;
    // A sample sees either all of the background or none.
    const float share = saturate(luminance(backdrop[index].share()));
    return variance + share * (1.0f - share) / samples;
  }
};

}  // namespace kernels
}  // namespace glimmer
