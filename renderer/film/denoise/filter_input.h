#pragma once

#include <functional>

#include "glimmer/film/denoise/light_change.h"
#include "glimmer/film/denoise/stages.h"

namespace glimmer {

/// All that the learned filter is given, in device memory.
struct FilterInput {
  std::span<const GuidePixel> guides;
  DenoiserFrame frame;
  std::span<const Estimate> fresh;  ///< From this frame's samples alone.
  float samples;                    ///< How many those are.
  Vec2 jitter;                      ///< Of the first of them.
  ImageSize past_size;
  std::span<const Filtered> past;  ///< The filter's result for the frame before. It may be empty.
  LightChanges changes;

  GLIMMER_HD bool is_usable(uint32_t index) const { return index != kNone && !frame.surfaces[index].empty(); }

  /// The share of a pixel's estimate that earlier frames have given.
  GLIMMER_HD float past_share(uint32_t index) const { return 1.0f - samples / frame.lineages[index].samples; }

  struct Recalled {
    Filtered result;
    float share = 0.0f;
  };

  GLIMMER_HD Recalled recall(uint32_t index) const {
    const uint32_t source = frame.lineages[index].source;
    if (past.empty() || source == kNone) return {};
    const Vec3 gain = changes.at(DenoiserFrame{past_size}.center(source)).gain;
    return {{gain * past[source].value, past[source].variance}, past_share(index)};
  }
};

/// It is shown each input for the light, which lets a program gather data to train on.
using FilterWatcher = std::function<void(const FilterInput&)>;

}  // namespace glimmer
