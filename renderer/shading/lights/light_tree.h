// Choosing one of many lights by how much it is likely to give to a point, after Conty Estevez and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting" (2018).
#pragma once

#include <span>

#include "glimmer/math/hash.h"
#include "glimmer/shading/lights/light_sample.h"

namespace glimmer {

/// An angle from 0 to pi. Its sine and cosine spare the traversal all trigonometry.
struct Angle {
  float cosine = 1.0f;
  float sine = 0.0f;

  GLIMMER_HD static Angle from_cosine(float value) { return {value, safe_sqrt(1.0f - square(value))}; }

  /// The difference, or zero if `other` is the larger.
  GLIMMER_HD Angle reduced_by(Angle other) const {
    if (cosine >= other.cosine) return {};
    return {cosine * other.cosine + sine * other.sine, sine * other.cosine - cosine * other.sine};
  }
};

/// Some lights, as they appear from afar.
struct LightCluster {
  Vec3 center;
  float radius;
  Vec3 axis;
  float intensity;
  Angle spread;     ///< Every light faces within this angle of the axis.
  float cos_reach;  ///< No light shines further than this from the way it faces.

  /// An estimate of the irradiance that they give. It is zero only if they can give none.
  GLIMMER_HD float importance(const Receiver& receiver) const {
    const Vec3 offset = receiver.position - center;
    const float distance_squared = length_squared(offset);
    // Within the cluster, the distance to its centre says little about the distance to its lights.
    const float unshaded = intensity / max(distance_squared, max(0.25f * square(radius), 1e-24f));
    if (distance_squared <= square(radius)) return unshaded;

    const float nearness = 1.0f / std::sqrt(distance_squared);
    const Angle outline{safe_sqrt(1.0f - square(radius * nearness)), radius * nearness};
    const float leaving =
        Angle::from_cosine(dot(axis, offset) * nearness).reduced_by(spread).reduced_by(outline).cosine;
    if (leaving < cos_reach) return 0.0f;
    if (receiver.normal == Vec3(0.0f)) return unshaded * leaving;
    const float arriving =
        Angle::from_cosine(-dot(receiver.normal, offset) * nearness).reduced_by(outline).cosine;
    return unshaded * leaving * max(arriving, 0.0f);
  }
};

/// Divides a run of lights in two.
struct alignas(16) LightBranch {
  LightCluster left;
  LightCluster right;
  uint32_t split;  ///< The rank of the first light on the right.

  /// The chances of going left and right. Both are zero if no light here can reach the receiver.
  GLIMMER_HD Vec2 chances(const Receiver& receiver) const {
    const Vec2 importance(left.importance(receiver), right.importance(receiver));
    const float total = importance.x + importance.y;
    if (!(total > 1e-36f)) return Vec2(0.0f);
    const float to_left = importance.y > 0.0f ? importance.x / total : 1.0f;
    return {to_left, importance.y / total};
  }
};

/// Makes any number of choices from one stratified number. Each uses up some of its 24 bits, so when half are
/// gone it goes on with a hashed one: otherwise the leaves of a deep tree would not get their true chances.
class ChoiceStream {
 public:
  GLIMMER_HD ChoiceStream(float u, uint32_t seed) : u_(u), spare_(hash(seed, float_bits(u))) {}

  GLIMMER_HD bool takes_first(Vec2 chances) {
    const bool first = u_ < chances.x;
    const float chance = first ? chances.x : chances.y;
    u_ = clamp((first ? u_ : u_ - chances.x) / chance, 0.0f, kBelowOne);
    unused_ *= chance;
    if (unused_ < 0x1p-12f) {
      spare_ = hash(spare_, 0u);
      u_ = to_unit_float(spare_);
      unused_ = 1.0f;
    }
    return first;
  }

 private:
  float u_;
  float unused_ = 1.0f;
  uint32_t spare_;
};

struct LightChoice {
  uint32_t rank = 0;
  float probability = 0.0f;  ///< Zero if no light was chosen.
};

/// A binary tree whose leaves are the lights, ranked from left to right. A light's rank therefore tells the
/// way to it, and a branch needs no links.
struct LightTree {
  std::span<const LightBranch> branches;  ///< In depth-first order; one fewer than there are lights.

  GLIMMER_HD LightChoice choose(const Receiver& receiver, ChoiceStream stream) const {
    return descend(receiver, [&](Vec2 chances, uint32_t /*split*/) { return stream.takes_first(chances); });
  }

  GLIMMER_HD float probability(const Receiver& receiver, uint32_t rank) const {
    return descend(receiver, [rank](Vec2 /*chances*/, uint32_t split) { return rank < split; }).probability;
  }

 private:
  template <class GoesLeft>
  GLIMMER_HD LightChoice descend(const Receiver& receiver, GoesLeft goes_left) const {
    uint32_t first = 0;
    auto last = static_cast<uint32_t>(branches.size());
    float chance = 1.0f;
    for (uint32_t index = 0; first < last;) {
      const LightBranch& branch = branches[index];
      const Vec2 chances = branch.chances(receiver);
      if (chances == Vec2(0.0f)) return {};
      const bool left = goes_left(chances, branch.split);
      chance *= left ? chances.x : chances.y;
      index += left ? 1 : branch.split - first;
      first = left ? first : branch.split;
      last = left ? branch.split - 1 : last;
    }
    return {first, chance};
  }
};

}  // namespace glimmer
