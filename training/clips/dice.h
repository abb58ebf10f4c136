#pragma once

#include "glimmer/math/hash.h"
#include "glimmer/math/sampling.h"

namespace glimmer::training {

/// Random numbers of the kinds that scenes are made of.
class Dice : public Random {
 public:
  using Random::Random;

  bool chance(float probability) { return uniform() < probability; }
  uint32_t below(size_t count) { return static_cast<uint32_t>(bits() % count); }
  /// Every factor between the two is as likely.
  float scale(float low, float high) { return low * std::pow(high / low, uniform()); }

  Vec3 direction() { return sample_spherical_cap(uniform2(), 2.0f); }

  /// Its largest part is 1. Most things are nearly grey.
  Vec3 tint(float most_saturation = 1.0f) {
    const Vec3 color = 1.0f - most_saturation * square(uniform()) * uniform3(0.0f, 1.0f);
    return glm::pow(color / max_component(color), Vec3(3.0f));
  }
};

}  // namespace glimmer::training
