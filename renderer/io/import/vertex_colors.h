#pragma once

#include <span>
#include <vector>

#include "glimmer/math/color.h"

namespace glimmer {

/// Linear and opaque, from sRGB in which each channel of white is `white`.
inline Vec4 decode_color(Vec3 encoded, float white) {
  return {srgb_to_linear(min(max(encoded / white, Vec3(0.0f)), Vec3(1.0f))), 1.0f};
}

/// Colours that are written as real numbers go up to 1 or, from some programs, to 255.
inline float white_level(std::span<const Vec3> colors) {
  constexpr float kOvershoot = 2.0f;
  for (const Vec3 color : colors) {
    if (max_component(color) > kOvershoot) return 255.0f;
  }
  return 1.0f;
}

inline std::vector<Vec4> decode_colors(std::span<const Vec3> encoded, float white) {
  std::vector<Vec4> colors;
  colors.reserve(encoded.size());
  for (const Vec3 color : encoded) colors.push_back(decode_color(color, white));
  return colors;
}

}  // namespace glimmer
