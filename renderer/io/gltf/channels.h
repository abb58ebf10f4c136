// How glTF names the parts of an animation, for reading and for writing.
#pragma once

#include <array>
#include <string_view>

#include "glimmer/scene/animation.h"

namespace glimmer::gltf {

/// In the order of Interpolation.
inline constexpr std::array<std::string_view, 3> kInterpolationNames{"STEP", "LINEAR", "CUBICSPLINE"};

struct TargetPath {
  std::string_view name;
  Curve Track::* curve;
  size_t width;  ///< Of the elements of its sampler's output.
};

inline constexpr auto kTargetPaths = std::to_array<TargetPath>({
    {"translation", &Track::translation, 3},
    {"rotation", &Track::rotation, 4},
    {"scale", &Track::scale, 3},
    {"weights", &Track::weights, 1},
});

}  // namespace glimmer::gltf
