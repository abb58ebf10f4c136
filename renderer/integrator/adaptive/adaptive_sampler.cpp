#include "glimmer/integrator/adaptive/adaptive_sampler.h"

#include <algorithm>

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// A smaller picture has too few tiles to compare.
constexpr uint32_t kFewestTiles = 64;

constexpr uint32_t kHighestRate = 8;

/// A tile may have been lucky, so it takes in a part of the variance of those around it.
std::vector<float> blur_tiles(std::span<const float> variances, ImageSize image) {
  const auto count = std::ssize(variances);
  const auto below = static_cast<ptrdiff_t>((image.width * kBandHeight + kTilePixels / 2) / kTilePixels);
  std::vector<float> blurred(count);
  for (ptrdiff_t tile = 0; tile < count; ++tile) {
    const auto at = [&](ptrdiff_t other) { return variances[other >= 0 && other < count ? other : tile]; };
    blurred[tile] = 0.5f * at(tile) + 0.175f * (at(tile - below) + at(tile + below)) +
                    0.075f * (at(tile - 1) + at(tile + 1));
  }
  return blurred;
}

/// Of the values that reach `least`. It is zero if there are none.
float mean_from(std::span<const float> values, float least) {
  double total = 0.0;
  size_t count = 0;
  for (const float value : values) {
    if (value < least) continue;
    total += value;
    ++count;
  }
  return static_cast<float>(total / static_cast<double>(std::max<size_t>(count, 1)));
}

/// The least error has each tile's rate in proportion to its standard deviation. Tiles with next to no noise
/// are mostly background, whose paths cost little, so what they give up is not handed to the others.
std::vector<uint32_t> count_slots(std::vector<float> variances) {
  for (float& variance : variances) variance = std::sqrt(variance);
  const std::vector<float>& deviations = variances;
  const float usual = mean_from(deviations, 0.1f * mean_from(deviations, 0.0f));
  std::vector<uint32_t> slots(deviations.size(), kSlotsForEvenRate);
  if (!(usual > 0.0f && is_finite(usual))) return slots;
  std::ranges::transform(deviations, slots.begin(), [&](float deviation) {
    const float rate = min(deviation / usual, static_cast<float>(kHighestRate));
    return max(static_cast<uint32_t>(std::lround(rate * kSlotsForEvenRate)), 1u);
  });
  return slots;
}

}  // namespace

void AdaptiveSampler::restart() {
  histories_.clear();
  tile_of_slot_.clear();
  device_tiles_ = {};
  device_tile_of_slot_ = {};
}

float AdaptiveSampler::sample_variance(const NoiseReading& noise, uint32_t samples) const {
  return mean_from(sample_variances(noise, samples), 0.0f);
}

std::vector<float> AdaptiveSampler::sample_variances(const NoiseReading& noise, uint32_t samples) const {
  std::vector<float> variances = noise.variances;
  for (uint32_t tile = 0; tile < variances.size(); ++tile)
    variances[tile] *= history(tile, samples).effective_samples();
  return variances;
}

void AdaptiveSampler::plan(const NoiseReading& noise, const Start& start, const Film& film) {
  const auto tiles = static_cast<uint32_t>(noise.variances.size());
  const bool adapts = start.samples >= kFirstAdaptiveSample && tiles >= kFewestTiles;
  if (!adapts && histories_.empty() && start.discount == 1.0f) return;

  // A weight in whole turns gives every rate a whole number.
  const uint32_t step = adapts ? kSlotsForEvenRate : 1;
  const float worth = start.discount * static_cast<float>(histories_.empty() ? start.samples : weight_);
  const uint32_t weight =
      max(static_cast<uint32_t>(std::lround(worth / static_cast<float>(step))), 1u) * step;

  std::vector<uint32_t> slots(tiles, kSlotsForEvenRate);
  if (adapts) slots = count_slots(blur_tiles(sample_variances(noise, start.samples), film.size));
  std::vector<TileShare> shares(tiles);
  std::vector<History> histories(tiles);
  std::vector<uint32_t> tile_of_slot;
  for (uint32_t tile = 0; tile < tiles; ++tile) {
    const History past = history(tile, start.samples);
    // Sample ranges are spaced out for the highest rate, so only the first few samples of one can recur in
    // another.
    shares[tile] = {static_cast<uint32_t>(tile_of_slot.size()), slots[tile],
                    start.skipped_samples * kHighestRate + past.samples,
                    weight * slots[tile] / kSlotsForEvenRate};
    if (adapts) tile_of_slot.insert(tile_of_slot.end(), slots[tile], tile);
    const uint32_t added = start.samples * slots[tile] / kSlotsForEvenRate;
    const auto reweighed = static_cast<float>(shares[tile].weight);
    histories[tile] = {past.samples + added, reweighed + static_cast<float>(added),
                       past.squared_weights * square(reweighed / past.weight) + static_cast<float>(added)};
  }
  Buffer device_tiles(device_, shares);
  device_tile_of_slot_ = Buffer(device_, tile_of_slot);

  device_tiles_ = std::move(device_tiles);
  histories_ = std::move(histories);
  tile_of_slot_ = std::move(tile_of_slot);
  first_round_ = start.samples;
  weight_ = weight + start.samples;
  launch(device_, film.size.pixel_count(),
         kernels::ReweighPixels{film.size, device_tiles_.span(), film.light.pixels.span()});
}

Allocation AdaptiveSampler::allocation() const {
  if (tile_of_slot_.empty()) return {};
  return {device_tiles_.data(), device_tile_of_slot_.data(), first_round_};
}

uint32_t AdaptiveSampler::lane_count(ImageSize image) const {
  return static_cast<uint32_t>(tile_of_slot_.empty() ? image.pixel_count()
                                                     : tile_of_slot_.size() * kSlotLanes);
}

std::pair<uint32_t, uint32_t> AdaptiveSampler::pixels_of(uint32_t first_lane, uint32_t lanes) const {
  return {tile_of_slot_[first_lane / kSlotLanes] * kTilePixels,
          (tile_of_slot_[(first_lane + lanes - 1) / kSlotLanes] + 1) * kTilePixels};
}

AdaptiveSampler::History AdaptiveSampler::history(uint32_t tile, uint32_t samples) const {
  if (!histories_.empty()) return histories_[tile];
  return {samples, static_cast<float>(samples), static_cast<float>(samples)};
}

}  // namespace glimmer
