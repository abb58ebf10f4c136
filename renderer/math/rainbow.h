#pragma once

#include "glimmer/math/color.h"

namespace glimmer {

/// For showing a number from 0 to 1: deep blue, cyan, green, yellow, red. In sRGB.
GLIMMER_HD Vec3 rainbow(float share) {
  const float position = 4.0f * saturate(share);
  const auto near = [position](float stop) { return saturate(1.0f - std::abs(position - stop)); };
  return near(0.0f) * Vec3(0.2f, 0.22f, 0.7f) + near(1.0f) * Vec3(0.13f, 0.66f, 0.87f) +
         near(2.0f) * Vec3(0.35f, 0.8f, 0.38f) + near(3.0f) * Vec3(0.95f, 0.82f, 0.2f) +
         near(4.0f) * Vec3(0.85f, 0.18f, 0.13f);
}

}  // namespace glimmer
