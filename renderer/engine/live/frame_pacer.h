#pragma once

#include "glimmer/engine/live/fallback.h"

namespace glimmer {

/// Chooses how many pixels to render for a moving picture to keep its frame rate.
class FramePacer {
 public:
  explicit FramePacer(bool is_cuda);

  /// A frame of so many paths has taken so long, with its post-processing.
  void note(uint64_t paths, double milliseconds);

  /// What to divide the sides of the next frame by, from 1 to kCoarsest. It stays the same while that will
  /// do, since each change shows.
  float coarseness_for(ImageSize size);

 private:
  double ms_per_path_;
  float coarseness_ = 1.0f;
};

}  // namespace glimmer
