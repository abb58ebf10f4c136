#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// The surfaces in a pixel, as means over the same camera rays that its paths began with.
struct alignas(16) SurveyPixel {
  Vec3 albedo{0.0f};
  float backdrop = 0.0f;  ///< The share that sees a backdrop which is kept apart.
  Vec3 emission{0.0f};    ///< Light that reaches the camera without a bounce, and so has no noise to remove.
  float hits = 0.0f;      ///< The rays that met a surface. The members below are means over these alone.
  Vec3 normal{0.0f};      ///< Shorter than 1 where they differ.
  float matte = 0.0f;     ///< 1 if it looks the same from every side, and 0 for a mirror.
  Vec3 position{0.0f};
  float spread = 0.0f;  ///< The variance of the position.

  /// `count` includes the new sample.
  GLIMMER_HD void add(const SurveyPixel& sample, uint32_t count) {
    const float of_all = 1.0f / static_cast<float>(count);
    albedo += of_all * (sample.albedo - albedo);
    backdrop += of_all * (sample.backdrop - backdrop);
    emission += of_all * (sample.emission - emission);
    if (sample.hits == 0.0f) return;
    const float of_hits = 1.0f / ++hits;
    normal += of_hits * (sample.normal - normal);
    matte += of_hits * (sample.matte - matte);
    const Vec3 offset = sample.position - position;
    position += of_hits * offset;
    spread = (1.0f - of_hits) * (spread + of_hits * length_squared(offset));
  }
};

/// What the ray through a pixel's centre meets. A mean of these would mean nothing.
struct ProbePixel {
  float depth = kInfinity;  ///< Along the view direction.
  uint32_t instance = kNone;
  uint32_t tests = 0;       ///< Of the tree's nodes and leaves.
  uint32_t medium = kNone;  ///< An instance that it sees at all, however faintly.
};

}  // namespace glimmer
