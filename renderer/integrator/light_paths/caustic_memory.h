#pragma once

#include "glimmer/integrator/queues.h"

namespace glimmer {

/// The mean of the light that photons have brought to one pixel's samples.
struct alignas(16) CausticPixel {
  Vec3 mean;
  uint32_t samples;
};

/// A sample without photons is given the caustics that its pixel has had so far. The picture is then right at
/// whichever sample it stops, which it would not be if the photons were brighter to make up for those
/// samples.
struct CausticMemory {
  std::span<CausticPixel> pixels;  ///< By number. Empty if every sample has photons.
  std::span<PathRadiance> paths;   ///< What photons bring to each. Empty in a wave without them.

  GLIMMER_HD void note(uint32_t path, Vec3 light) const {
    if (!paths.empty()) paths[path].add(light);
  }

  /// Takes in a path that has ended, and returns the light that it lacks.
  GLIMMER_HD Vec3 finish(uint32_t pixel, uint32_t path) const {
    if (pixels.empty()) return Vec3(0.0f);
    CausticPixel& stored = pixels[pixel];
    if (paths.empty()) return stored.mean;
    const Vec3 light = paths[path].value;
    if (is_finite(light)) stored.mean += (light - stored.mean) / static_cast<float>(++stored.samples);
    return Vec3(0.0f);
  }
};

}  // namespace glimmer
