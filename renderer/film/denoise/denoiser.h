#pragma once

#include "glimmer/film/denoise/frame_step.h"
#include "glimmer/film/denoise/learned/learned_filter.h"
#include "glimmer/film/frame_pair.h"
#include "glimmer/film/strip.h"

namespace glimmer {

/// Smooths a picture of estimates along its surfaces, and carries them over from one frame to the next.
class Denoiser {
 public:
  /// What the estimates are of.
  enum class Signal : uint8_t { Light, Shadow };

  Denoiser(Device device, Signal signal) : device_(std::move(device)), signal_(signal) {}

  /// How many rows around a strip it needs, so that the strip's result is that of the whole picture. The
  /// guides of the outermost `spare` rows may be unfinished.
  static uint32_t reach(bool is_learned, uint32_t spare);

  /// The last estimates become the history of the runs to come.
  void next_frame() { frames_.next_frame(); }
  void drop_history() { frames_.drop_history(); }

  /// Where to put the estimates for the next run. Only whole pictures can be carried over.
  std::span<Estimate> input(const Strip& strip);

  struct Job {
    CameraRays camera;
    std::span<const GuidePixel> guides;
    uint32_t samples;  ///< That each estimate has.
    FrameStep step;
    bool is_learned;  ///< This and the watcher are only for light.
    const FilterWatcher& watcher;
  };

  struct Result {
    std::span<const Filtered> values;
    std::span<const Lineage> lineages;
  };

  /// Queues the filter. The result lasts until the next call.
  Result run(const Job& job);

 private:
  struct StoredFrame {
    Strip strip;
    CameraRays camera;
    Buffer<SurfaceKey> surfaces;
    Buffer<Estimate> estimates;
    Buffer<Lineage> lineages;
    Buffer<Filtered> results;
    bool is_learned = false;

    DenoiserFrame record() const {
      return {strip.size(),    strip.picture().height, camera,
              surfaces.span(), estimates.span(),       lineages.span()};
    }
  };

  void run_atrous(const FilterInput& input, std::span<Filtered> scratch, std::span<Filtered> results) const;

  Device device_;
  Signal signal_;
  FramePair<StoredFrame> frames_;
  std::optional<LearnedFilter> learned_;
};

}  // namespace glimmer
