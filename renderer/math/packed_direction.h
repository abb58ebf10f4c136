#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// A unit vector in 32 bits, to within 1e-4, by the octahedral map; or the zero vector.
class PackedDirection {
 public:
  PackedDirection() = default;

  GLIMMER_HD explicit PackedDirection(Vec3 v) {
    if (v == Vec3(0.0f)) return;
    const Vec2 flat = Vec2(v) / sum(magnitudes(v));
    const Vec2 steps = (v.z < 0.0f ? folded(flat) : flat) * kSteps + (kSteps + 1.5f);
    bits_ = static_cast<uint32_t>(steps.x) << 16 | static_cast<uint32_t>(steps.y);
  }

  GLIMMER_HD Vec3 unpacked() const {
    if (bits_ == 0) return Vec3(0.0f);
    const Vec2 flat = (Vec2(bits_ >> 16, bits_ & 0xFFFFu) - (kSteps + 1.0f)) / kSteps;
    const float z = 1.0f - std::abs(flat.x) - std::abs(flat.y);
    return normalize(Vec3(z < 0.0f ? folded(flat) : flat, z));
  }

 private:
  static constexpr float kSteps = 32766.0f;

  GLIMMER_HD static Vec2 folded(Vec2 p) {
    return {std::copysign(1.0f - std::abs(p.y), p.x), std::copysign(1.0f - std::abs(p.x), p.y)};
  }

  uint32_t bits_ = 0;
};

}  // namespace glimmer
