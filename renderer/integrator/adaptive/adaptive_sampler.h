#pragma once

#include <vector>

#include "glimmer/film/noise_meter.h"
#include "glimmer/integrator/adaptive/allocation.h"

namespace glimmer {

/// Gives the noisier tiles of a picture more of each epoch's samples, and decides how much each epoch counts.
///
/// An epoch's share of a pixel's mean does not depend on how many samples the pixel took in it. If it did, a
/// tile that had met rare light would dilute it with more samples, while one that had missed it would not,
/// and the light would be darkened.
class AdaptiveSampler {
 public:
  explicit AdaptiveSampler(Device device) : device_(std::move(device)) {}

  void restart();

  /// The relative variance of a single sample, as a mean over a picture that has this many.
  float sample_variance(const NoiseReading& noise, uint32_t samples) const;

  /// What an epoch starts from.
  struct Start {
    uint32_t samples;          ///< So far. It is a power of two, and the epoch is as long.
    uint32_t skipped_samples;  ///< As Wave's.
    float discount;            ///< What an earlier sample is worth, if the new ones are better.
  };

  /// Shares out the epoch's samples, and reweighs the film to suit. If it throws, nothing has changed.
  void plan(const NoiseReading& noise, const Start& start, const Film& film);

  Allocation allocation() const;
  uint32_t lane_count(ImageSize image) const;
  /// The pixels that these lanes of the allocation sample are among those from the first number up to the
  /// second.
  std::pair<uint32_t, uint32_t> pixels_of(uint32_t first_lane, uint32_t lanes) const;

 private:
  /// A tile's pixels, as they will be at the end of the epoch.
  struct History {
    uint32_t samples = 0;
    float weight = 0.0f;
    float squared_weights = 0.0f;  ///< Their sum, over the samples.

    /// How many samples of equal weight would leave as much noise.
    float effective_samples() const { return square(weight) / squared_weights; }
  };

  History history(uint32_t tile, uint32_t samples) const;
  /// For each tile, the relative variance of a single sample.
  std::vector<float> sample_variances(const NoiseReading& noise, uint32_t samples) const;

  Device device_;
  std::vector<History> histories_;      ///< Empty until the first plan.
  std::vector<uint32_t> tile_of_slot_;  ///< Empty while all pixels are sampled alike.
  uint32_t first_round_ = 0;
  uint32_t weight_ = 0;  ///< Of a pixel that has always had the even rate, at the end of the epoch.
  Buffer<TileShare> device_tiles_;
  Buffer<uint32_t> device_tile_of_slot_;
};

namespace kernels {

struct ReweighPixels {
  ImageSize image;
  std::span<const TileShare> tiles;
  std::span<LightPixel> film;

  GLIMMER_HD void operator()(uint32_t number) const {
    LightPixel& pixel = film[film_index(image, number)];
    const uint32_t weight = tiles[number / kTilePixels].weight;
    if (pixel.samples != weight) pixel.reweigh(weight);
  }
};

}  // namespace kernels
}  // namespace glimmer
