#pragma once

#include <optional>

#include "glimmer/film/denoise/light_change.h"

namespace glimmer {

/// How a frame of a moving picture follows from the one before, beyond what its guides tell.
struct FrameStep {
  std::optional<Vec2> jitter;  ///< Where in every pixel the first sample lies, from its centre.
  bool is_video = false;  ///< The picture never rests, so the history need not fade as the samples add up.
  LightChanges changes;
  bool is_reshaped = false;  ///< Objects have appeared or vanished, which no motion vector can follow.
};

}  // namespace glimmer
