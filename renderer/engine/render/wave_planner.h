#pragma once

#include "glimmer/integrator/wave.h"

namespace glimmer {

/// Cuts a render into waves that fill the device, yet end soon enough for an edit to be taken up at once and
/// for no desktop's watchdog to fire.
class WavePlanner {
 public:
  /// However slow the device is, it plans for no fewer than `fewest_paths` at once.
  WavePlanner(uint32_t paths_to_fill_device, uint32_t fewest_paths);

  /// Plans for these rows, which have `samples` already.
  void restart(const Strip& rows, uint32_t samples = 0);

  /// Leaves nothing to do until the next restart.
  void finish() { samples_ = UINT32_MAX; }

  /// Those that are whole.
  uint32_t samples() const { return samples_; }
  bool is_between_samples() const { return done_lanes_ == 0; }

  /// Between samples: has each take this many paths, instead of one for each pixel.
  void set_lanes(uint32_t lanes) { lanes_ = lanes; }

  Wave next(uint32_t sample_limit, uint32_t most_paths) const;

  /// Returns whether it has ended a sample.
  bool complete(const Wave& wave, double milliseconds);

 private:
  uint32_t fewest_paths_;
  uint32_t most_paths_at_first_;
  uint32_t paths_;  ///< In the next wave, at most.
  Strip rows_;
  uint32_t samples_ = 0;
  uint32_t lanes_ = 0;
  uint32_t done_lanes_ = 0;  ///< Those that have the next sample too.
};

}  // namespace glimmer
