#pragma once

#include <functional>
#include <optional>

#include "glimmer/integrator/light_paths/aim.h"
#include "glimmer/integrator/light_paths/caustic_memory.h"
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
/// change only between epochs. Where caustics are a small part of the picture, only one group in several has
/// photons, and the others draw on a CausticMemory.
class PhotonMapper {
 public:
  explicit PhotonMapper(Device device) : device_(std::move(device)) {}

  struct Kept {
    bool stride;
    bool aim;
  };

  /// Forgets the map, and what was learned unless it is to be kept.
  void restart(Kept kept);
  /// Frees the map. It is made again, just as it was, if it is needed.
  void release_memory();

  /// Moves on to the group of this sample, and returns the first sample after it. No wave may cross that.
  uint32_t plan(ImageSize image, uint32_t sample);

  /// Whether that group has any.
  bool has_photons() const { return group_.has_photons; }

  /// For a wave of that group. It clears the paths' part.
  CausticMemory memory(const Wave& wave);

  /// Makes sure that map() is the one for this wave. If it takes a new one, `trace` must fill it with a wave
  /// of photons. `brightness` is the picture's, or zero if that is not yet known.
  void prepare(const RenderSetup& setup, const Wave& wave, float brightness,
               const std::function<void(const Wave&, const PhotonEmission&)>& trace);

  PhotonMap map() const { return {grid_, photons_.span(), order_.span(), buckets_.span()}; }
  AimTally tally(const CausticSplit& split) const {
    return {is_learning_ ? sums_.span() : std::span<uint64_t>(), split.limit};
  }

 private:
  struct Group {
    uint32_t first = 0;
    uint32_t size = 0;
    bool has_photons = false;
  };

  void judge_brief_view();
  bool skips_first_samples() const;
  void learn(uint32_t sample);
  void index_photons();

  Device device_;
  Group group_;
  bool has_map_ = false;
  uint32_t maps_ = 0;  ///< The groups that have had photons, with this one.
  PhotonGrid grid_;
  Buffer<Photon> photons_;
  Buffer<uint64_t> keys_;
  Buffer<uint32_t> order_;
  Buffer<PhotonBucket> buckets_;
  Buffer<CausticPixel> caustic_pixels_;
  Buffer<PathRadiance> caustic_paths_;

  std::optional<uint32_t> learned_at_;
  bool is_learning_ = false;
  Buffer<uint64_t> sums_;
  Buffer<float> aim_cdf_;
  float photons_for_path_ = 0.0f;
  uint32_t stride_ = 1;         ///< One group in so many has photons.
  uint32_t faint_views_ = 0;    ///< The brief ones in a row whose photons added next to nothing.
  uint32_t skipped_views_ = 0;  ///< Since the last that had photons.
};

}  // namespace glimmer
