// How an epoch's samples are shared among the tiles of a picture.
//
// A wave then runs over lanes instead of pixels. Each sample of the film is a round, in which every lane
// takes one path. A tile has some slots of lanes, each as wide as a quarter of it, which take its quarters in
// turn. So a tile with four slots gets one path for each pixel and round.
#pragma once

#include "glimmer/film/strip.h"

namespace glimmer {

/// With fewer samples, too little is known of where the noise is.
inline constexpr uint32_t kFirstAdaptiveSample = 32;

inline constexpr uint32_t kSlotsForEvenRate = 4;
inline constexpr uint32_t kSlotLanes = kTilePixels / kSlotsForEvenRate;

struct alignas(16) TileShare {
  uint32_t first_slot = 0;
  uint32_t slots = kSlotsForEvenRate;
  uint32_t next_sample = 0;  ///< The number of the first sample that its pixels take in this epoch.
  uint32_t weight = 0;       ///< As how many of those the samples of earlier epochs count.
};

struct PixelSample {
  uint32_t pixel;
  uint32_t sample;
};

struct Allocation {
  const TileShare* tiles = nullptr;  ///< Null if all pixels are sampled alike.
  const uint32_t* tile_of_slot = nullptr;
  uint32_t first_round = 0;

  /// In a last tile that is not whole, the pixel may lie beyond the picture.
  GLIMMER_HD PixelSample locate(uint32_t lane, uint32_t round) const {
    const uint32_t slot = lane / kSlotLanes;
    const uint32_t tile = tile_of_slot[slot];
    const TileShare share = tiles[tile];
    const uint32_t turn = (round - first_round) * share.slots + slot - share.first_slot;
    return {tile * kTilePixels + turn % kSlotsForEvenRate * kSlotLanes + lane % kSlotLanes,
            share.next_sample + turn / kSlotsForEvenRate};
  }

  /// Calls visit(lane) for each lane that samples this pixel in this round, in the order of their samples.
  template <class Visit>
  GLIMMER_HD void for_each_lane(uint32_t pixel, uint32_t round, Visit visit) const {
    const TileShare share = tiles[pixel / kTilePixels];
    const uint32_t quarter = pixel % kTilePixels / kSlotLanes;
    for (uint32_t slot = (quarter - (round - first_round) * share.slots) % kSlotsForEvenRate;
         slot < share.slots; slot += kSlotsForEvenRate)
      visit((share.first_slot + slot) * kSlotLanes + pixel % kSlotLanes);
  }
};

}  // namespace glimmer
