// Which pixels may share their samples: those that show the same smooth stretch of surface.
#pragma once

#include "glimmer/film/passes.h"

namespace glimmer {

/// A pixel's surface, as one 16-byte load.
class alignas(16) SurfaceKey {
 public:
  /// An empty surface: its pixel is left as it is, and no other draws on it.
  SurfaceKey() = default;

  GLIMMER_HD SurfaceKey(Vec3 position, Vec3 normal) : position_(position) {
    const UVec3 steps(normal * kSteps + (kZero + 0.5f));
    normal_bits_ = steps.x | steps.y << 10 | steps.z << 20;
  }

  GLIMMER_HD bool empty() const { return normal_bits_ == 0; }
  GLIMMER_HD Vec3 position() const { return position_; }

  GLIMMER_HD Vec3 normal() const {
    return (Vec3(UVec3(normal_bits_, normal_bits_ >> 10, normal_bits_ >> 20) & 1023u) - kZero) *
           (1.0f / kSteps);
  }

 private:
  static constexpr float kZero = 512.0f;
  static constexpr float kSteps = 510.0f;

  Vec3 position_{0.0f};
  uint32_t normal_bits_ = 0;
};

/// How far two surfaces may differ before their light is likely to.
struct EdgeTolerance {
  float turn;  ///< The square of the angle between their normals.
  float rise;  ///< The height of one above the other's plane, in pixels, so that the scene's scale does not
               ///< matter.
};

/// Judges other surfaces from one pixel. That pixel is the more tolerant the more its own samples disagree,
/// or one that straddles an edge would find no like, and keep its noise.
class EdgeStop {
 public:
  GLIMMER_HD EdgeStop(const GuidePixel& own, float pixel_size, EdgeTolerance tolerance)
      : position_(own.position),
        normal_(own.normal),
        per_turn_(1.0f / (tolerance.turn + kTurnForDoubt * saturate(1.0f - length_squared(own.normal)))),
        per_rise_(1.0f / (square(tolerance.rise * pixel_size) + kRiseForSpread * own.spread + 1e-30f)) {}

  /// 0 for the same plane, and 1 at the tolerance.
  GLIMMER_HD float difference(const SurfaceKey& other) const {
    return length_squared(other.normal() - normal_) * per_turn_ +
           square(dot(other.position() - position_, normal_)) * per_rise_;
  }

 private:
  static constexpr float kTurnForDoubt = 0.035f;
  static constexpr float kRiseForSpread = 0.2f;

  Vec3 position_;
  Vec3 normal_;
  float per_turn_;
  float per_rise_;
};

}  // namespace glimmer
