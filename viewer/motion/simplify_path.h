#pragma once

#include <span>

#include "glimmer/scene/playback.h"

namespace glimmer::viewer {

/// How far a simplified path may stray from the recording. It is about a degree of the view.
inline constexpr float kSimplifyTolerance = 0.02f;

/// Chooses a few of a recording's samples as keys, such that the path through them stays near all the others.
/// A pause at the end is left out. `samples` must not be empty.
std::vector<CameraKey> simplify_path(std::span<const CameraKey> samples);

}  // namespace glimmer::viewer
