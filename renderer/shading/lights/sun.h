#pragma once

#include "glimmer/math/frame.h"
#include "glimmer/math/sampling.h"

namespace glimmer {

/// A disc of even radiance, which the horizon cuts off. It is far too small to be drawn into a map.
struct Sun {
  static constexpr float kRealRadius = 0.004653f;  ///< In radians.

  Vec3 direction{0.0f, 1.0f, 0.0f};
  Vec3 irradiance{0.0f};  ///< On a surface that faces it.
  float cap_height = 0.5f * kRealRadius * kRealRadius;

  GLIMMER_HD float solid_angle() const { return 2.0f * kPi * cap_height; }

  /// By the chord, because the cosine of so small an angle has few digits left.
  GLIMMER_HD bool covers(Vec3 ray) const { return length_squared(ray - direction) <= 2.0f * cap_height; }

  /// For a ray that it covers.
  GLIMMER_HD Vec3 radiance(Vec3 ray) const { return ray.y > 0.0f ? irradiance / solid_angle() : Vec3(0.0f); }

  GLIMMER_HD Vec3 sample(Vec2 u) const {
    return frame_about(direction).to_world(sample_spherical_cap(u, cap_height));
  }
};

}  // namespace glimmer
