#pragma once

#include <bit>

#include "glimmer/geometry/motion.h"
#include "glimmer/integrator/adaptive/allocation.h"
#include "glimmer/math/image.h"
#include "glimmer/math/sobol.h"

namespace glimmer {

/// The paths that reach the film together: some consecutive samples of some consecutive lanes. A lane is a
/// pixel, unless an allocation says otherwise.
///
/// Pixels are counted down the columns of bands, so that the rays which a GPU traces together form a tile. A
/// lane's samples follow each other, since their rays are the most alike.
struct Wave {
  ImageSize image;
  uint32_t first_lane = 0;
  uint32_t lane_count = 0;
  uint32_t first_sample = 0;
  uint32_t sample_count = 1;
  uint32_t skipped_samples = 0;  ///< Those before the film's first, which are left to other renders.
  Allocation allocation;
  /// Its one sample is stratified over neighbouring pixels, so that a filter averages its noise away sooner.
  bool is_dithered = false;

  GLIMMER_HD uint32_t path_count() const { return lane_count * sample_count; }

  GLIMMER_HD PixelSample locate(uint32_t path) const {
    const uint32_t lane = first_lane + path / sample_count;
    const uint32_t sample = first_sample + path % sample_count;
    return allocation.tiles ? allocation.locate(lane, sample) : PixelSample{lane, skipped_samples + sample};
  }

  GLIMMER_HD glm::uvec2 pixel_position(uint32_t path) const {
    return position_in_bands(image, min(locate(path).pixel, image.width * image.height - 1));
  }

  /// Calls visit(path) for each of a pixel's paths, in the order of their samples.
  template <class Visit>
  GLIMMER_HD void for_each_path(uint32_t pixel, Visit visit) const {
    for (uint32_t index = 0; index < sample_count; ++index) {
      const auto visit_lane = [&](uint32_t lane) {
        if (lane - first_lane < lane_count) visit((lane - first_lane) * sample_count + index);
      };
      if (allocation.tiles) {
        allocation.for_each_lane(pixel, first_sample + index, visit_lane);
      } else {
        visit_lane(pixel);
      }
    }
  }

  /// A path that lands on the ground has a second sum, for the ground's light. These follow the paths' own.
  GLIMMER_HD uint32_t ground_sum(uint32_t path) const { return path_count() + path; }
  GLIMMER_HD uint32_t path_of_sum(uint32_t sum) const { return sum % path_count(); }

  /// A path's numbers do not depend on how the work is cut into waves.
  GLIMMER_HD SobolSampler sampler(uint32_t seed, uint32_t path) const {
    const PixelSample place = locate(path);
    return {seed, is_dithered ? kNone : place.pixel, is_dithered ? place.pixel : place.sample};
  }
};

/// Samples are grouped into epochs, each twice as long as the last: 0, 1, 2 to 3, 4 to 7, and so on. No wave
/// crosses from one into the next. Whatever changes only between epochs is therefore the same however the
/// clock has cut the work into waves. This gives the first sample of the epoch after that of `sample`.
inline uint32_t end_of_epoch(uint32_t sample) { return std::bit_ceil(sample + 1); }

/// From 1 toward 0: how much of its first radius a blur has at this sample. It shrinks so slowly that the
/// noise fades too (Knaus and Zwicker 2011).
inline float blur_at(uint32_t sample) {
  return std::pow(1.0f + static_cast<float>(sample) / 4.0f, -1.0f / 6.0f);
}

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
