#pragma once

#include "glimmer/math/octahedral.h"

namespace glimmer {

/// A unit vector in 32 bits, to within 1e-4, by the octahedral map; or the zero vector.
class PackedDirection {
 public:
  PackedDirection() = default;

  GLIMMER_HD explicit PackedDirection(Vec3 v) {
    if (v == Vec3(0.0f)) return;
    const Vec2 steps = to_octahedral(v) * kSteps + (kSteps + 1.5f);
    bits_ = static_cast<uint32_t>(steps.x) << 16 | static_cast<uint32_t>(steps.y);
  }

  GLIMMER_HD Vec3 unpacked() const {
    if (bits_ == 0) return Vec3(0.0f);
    return from_octahedral((Vec2(bits_ >> 16, bits_ & 0xFFFFu) - (kSteps + 1.0f)) / kSteps);
  }

 private:
  static constexpr float kSteps = 32766.0f;

  uint32_t bits_ = 0;
};

}  // namespace glimmer
