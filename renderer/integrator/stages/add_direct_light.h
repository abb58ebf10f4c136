#pragma once

#include "glimmer/integrator/queues.h"

namespace glimmer::kernels {

struct AddDirectLight {
  std::span<const PendingLight> lights;
  std::span<const uint32_t> occluders;
  std::span<PathRadiance> radiance;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (occluders[index] != kNone) return;
    const PendingLight light = lights[index];
    radiance[light.path].add(light.radiance);
  }
};

}  // namespace glimmer::kernels
