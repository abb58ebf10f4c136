// A cumulus cloud from a few numbers: the smooth union of some balls, roughened by noise, on a flat base.
#pragma once

#include <array>

#include "glimmer/math/hash.h"
#include "glimmer/scene/grid.h"

namespace glimmer {

class CloudField {
 public:
  CloudField(const CloudPattern& pattern, UVec3 size);

  /// From 0 to 1.
  GLIMMER_HD float operator()(UVec3 cell) const {
    const Vec3 point = (Vec3(cell) + 0.5f) * cell_size_;
    float depth = -1.0f;
    for (uint32_t index = 0; index < puff_count_; ++index)
      depth = smooth_max(depth, puffs_[index].w - distance(point, Vec3(puffs_[index])));
    if (depth <= 0.0f) return 0.0f;

    const float creases = depth < roughness_ + kEdge ? roughness_ * creases_at(point) : 0.0f;
    const float above_base = point.y - kBase * (0.6f + 0.8f * hollow(6.0f * point, 0));
    return saturate((depth - creases) / kEdge) * saturate(above_base / kBase);
  }

 private:
  // Lengths are shares of the box's longest side.
  static constexpr float kEdge = 0.008f;
  static constexpr float kBase = 0.03f;
  static constexpr float kBlend = 0.02f;

  GLIMMER_HD static float smooth_max(float a, float b) {
    return max(a, b) + square(max(kBlend - std::abs(a - b), 0.0f)) / (4.0f * kBlend);
  }

  /// From 0 on the billows, of three sizes, to 1 between them.
  GLIMMER_HD float creases_at(Vec3 point) const {
    float creases = 0.0f;
    float frequency = 11.0f;
    float weight = 0.58f;
    for (uint32_t octave = 1; octave <= 3; ++octave, frequency *= 2.3f, weight *= 0.48f)
      creases += weight * hollow(frequency * point, octave);
    return creases;
  }

  /// The square of the distance to the nearest of some scattered points, up to 1 (Worley 1996).
  GLIMMER_HD float hollow(Vec3 point, uint32_t octave) const {
    float nearest = 1.0f;
    for (uint32_t corner = 0; corner < 8; ++corner) {
      const Vec3 site = floor(point) + Vec3(corner & 1, corner >> 1 & 1, corner >> 2);
      const uint32_t bits = hash(hash(seed_, octave), site);
      const Vec3 offset = Vec3(bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023) / 1023.0f - 0.5f;
      nearest = min(nearest, 1.8f * length_squared(site + 0.7f * offset - point));
    }
    return nearest;
  }

  uint32_t seed_;
  float cell_size_;
  float roughness_;
  uint32_t puff_count_;
  std::array<Vec4, CloudPattern::kMostPuffs> puffs_{};  ///< Centre and radius.
};

}  // namespace glimmer
