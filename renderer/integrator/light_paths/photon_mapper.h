#pragma once

#include <functional>
#include <optional>

#include "glimmer/integrator/light_paths/aim.h"
#include "glimmer/integrator/light_paths/photon_map.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/integrator/world.h"

namespace glimmer {

/// Where a wave of photons puts them, and how it aims them.
struct PhotonEmission {
  std::span<Photon> photons;
  Distribution aim;
};

/// Keeps a photon map for the samples in hand.
///
/// A group of consecutive samples shares one map. Each group has new photons and a smaller radius, so the
/// blur fades as the noise does (Knaus and Zwicker 2011). The aim and the number of photons are learned, and
/// change only between epochs.
class PhotonMapper {
 public:
  explicit PhotonMapper(Device device) : device_(std::move(device)) {}

  /// Forgets the map, and all that was learned.
  void restart();
  /// Frees the map. It is made again, just as it was, if it is needed.
  void release_memory();

  /// The first sample of the group after that of `sample`. No wave may cross it.
  uint32_t end_of_group(ImageSize image, uint32_t sample) const;

  /// Makes sure that map() is the one for this wave. If it takes a new one, `trace` must fill it with a wave
  /// of photons.
  void prepare(const RenderSetup& setup, const Wave& wave,
               const std::function<void(const Wave&, const PhotonEmission&)>& trace);

  PhotonMap map() const { return {grid_, photons_.span(), order_.span(), buckets_.span()}; }
  AimTally tally(const CausticSplit& split) const {
    return {is_learning_ ? sums_.span() : std::span<uint64_t>(), split.limit};
  }

 private:
  uint32_t group_size(ImageSize image, uint32_t sample) const;
  void learn(uint32_t sample);
  void index_photons();

  Device device_;
  std::optional<uint32_t> group_;  ///< The first sample of the one that the map is for.
  PhotonGrid grid_;
  Buffer<Photon> photons_;
  Buffer<uint64_t> keys_;
  Buffer<uint32_t> order_;
  Buffer<PhotonBucket> buckets_;

  std::optional<uint32_t> learned_at_;
  bool is_learning_ = false;
  Buffer<uint64_t> sums_;
  Buffer<float> aim_cdf_;
  float photons_for_path_ = 0.0f;
};

}  // namespace glimmer
