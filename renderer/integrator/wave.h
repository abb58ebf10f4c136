#pragma once

#include <bit>

#include "glimmer/film/strip.h"
#include "glimmer/geometry/motion.h"
#include "glimmer/math/image.h"
#include "glimmer/math/sobol.h"

namespace glimmer {

/// The paths that reach the film together: some consecutive samples of some consecutive pixels.
///
/// Pixels are counted down the columns of bands, so that the rays which a GPU traces together form a tile. A
/// pixel's samples follow each other, since their rays are the most alike.
struct Wave {
  ImageSize image;
  uint32_t first_pixel = 0;
  uint32_t pixel_count = 0;
  uint32_t first_sample = 0;
  uint32_t sample_count = 1;
  uint32_t skipped_samples = 0;  ///< Those before the film's first, which are left to other renders.

  GLIMMER_HD uint32_t path_count() const { return pixel_count * sample_count; }

  GLIMMER_HD glm::uvec2 pixel_position(uint32_t path) const {
    const uint32_t pixel = first_pixel + path / sample_count;
    const uint32_t top = pixel / (kBandHeight * image.width) * kBandHeight;
    const uint32_t height = min(kBandHeight, image.height - top);
    const uint32_t in_band = pixel - top * image.width;
    return {in_band / height, top + in_band % height};
  }

  GLIMMER_HD size_t film_index(uint32_t path) const {
    const glm::uvec2 position = pixel_position(path);
    return size_t{position.y} * image.width + position.x;
  }

  /// A path that lands on the ground has a second sum, for the ground's light. These follow the paths' own.
  GLIMMER_HD uint32_t ground_sum(uint32_t path) const { return path_count() + path; }
  GLIMMER_HD uint32_t path_of_sum(uint32_t sum) const { return sum % path_count(); }

  /// A path's numbers do not depend on how the work is cut into waves.
  GLIMMER_HD SobolSampler sampler(uint32_t seed, uint32_t path) const {
    return {seed, first_pixel + path / sample_count, skipped_samples + first_sample + path % sample_count};
  }
};

/// Samples are grouped into epochs, each twice as long as the last: 0, 1, 2 to 3, 4 to 7, and so on. No wave
/// crosses from one into the next. Whatever changes only between epochs is therefore the same however the
/// clock has cut the work into waves. This gives the first sample of the epoch after that of `sample`.
inline uint32_t end_of_epoch(uint32_t sample) { return std::bit_ceil(sample + 1); }

/// What each of a path's random draws is for. Every bounce has a set of its own.
enum class Draw : uint8_t { Pixel, Lens, LightChoice, LightPoint, LobeAndRoulette, Direction, Count };

/// A path draws its wavelength and its time once, and every bounce must see the same ones.
inline constexpr uint32_t kWavelengthDimension = kNone;
inline constexpr uint32_t kTimeDimension = kNone - 1;

GLIMMER_HD Moment moment_of(const SobolSampler& sampler) { return {sampler.get1(kTimeDimension)}; }

GLIMMER_HD uint32_t dimension(Draw draw, uint32_t bounce = 0) {
  return bounce * static_cast<uint32_t>(Draw::Count) + static_cast<uint32_t>(draw);
}

}  // namespace glimmer
