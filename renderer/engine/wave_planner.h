#pragma once

#include "glimmer/device/device.h"
#include "glimmer/integrator/wave.h"

namespace glimmer {

/// Cuts a render into waves that fill the device, yet end soon enough for an edit to be taken up at once and
/// for no desktop's watchdog to fire.
class WavePlanner {
 public:
  /// `batch_size` is how many paths can be in flight at once.
  WavePlanner(const Device& device, uint32_t batch_size);

  void restart(ImageSize image);
  /// Leaves nothing to do until the next restart.
  void finish() { samples_ = UINT32_MAX; }

  /// That every pixel has.
  uint32_t samples() const { return samples_; }

  Wave next(uint32_t sample_limit, uint32_t most_paths) const;

  /// Returns whether the wave ended a pass over the image.
  bool complete(const Wave& wave, double milliseconds);

 private:
  uint32_t batch_size_;
  uint32_t fewest_paths_;
  uint32_t paths_;  ///< In the next wave, at most.
  ImageSize image_;
  uint32_t samples_ = 0;
  uint32_t next_pixel_ = 0;
};

}  // namespace glimmer
