#pragma once

#include <span>

#include "glimmer/scene/playback.h"

namespace glimmer::viewer {

/// How far a thinned flight may stray from the recorded one: about a degree of the view.
inline constexpr float kSimplifyTolerance = 0.02f;

/// A few of a recorded flight's samples, through which a path follows them all. Any wait at the end is left
/// out. There must be a sample.
std::vector<CameraKey> simplify_path(std::span<const CameraKey> samples);

}  // namespace glimmer::viewer
