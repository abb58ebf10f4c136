#pragma once

#include "glimmer/integrator/camera_rays.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/integrator/world.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

/// Everything that decides a film's samples.
struct Shot {
  World world;
  CameraRays camera;
  PathSettings settings;
  ImageSize size;
  uint32_t skipped_samples = 0;

  /// One sample of every pixel.
  GLIMMER_HD Wave pass(uint32_t sample) const {
    return {.image = size,
            .pixel_count = static_cast<uint32_t>(size.pixel_count()),
            .first_sample = sample,
            .skipped_samples = skipped_samples};
  }
};

}  // namespace glimmer
