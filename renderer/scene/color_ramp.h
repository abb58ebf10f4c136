#pragma once

#include <array>

#include "glimmer/math/vector.h"

namespace glimmer {

struct RampStop {
  float position = 0.0f;  ///< From 0 to 1.
  Vec3 color{1.0f};       ///< Multiplies a medium's albedo and glow.
  float density = 1.0f;   ///< From 0 to 1. Multiplies its density.

  bool operator==(const RampStop&) const = default;
};

/// Blends linearly between its stops, and holds the outer ones beyond them. With none, it changes nothing.
struct ColorRamp {
  static constexpr uint32_t kMostStops = 8;

  uint32_t count = 0;
  std::array<RampStop, kMostStops> stops{};  ///< The first `count`, by rising position.

  bool operator==(const ColorRamp&) const = default;

  GLIMMER_HD RampStop at(float position) const {
    if (count == 0) return {.position = position};
    uint32_t next = 0;
    while (next + 1 < count && stops[next].position < position) ++next;
    const RampStop& low = stops[next == 0 ? 0 : next - 1];
    const RampStop& high = stops[next];
    const float share = saturate((position - low.position) / max(high.position - low.position, 1e-9f));
    return {position, mix(low.color, high.color, share), glm::mix(low.density, high.density, share)};
  }
};

}  // namespace glimmer
