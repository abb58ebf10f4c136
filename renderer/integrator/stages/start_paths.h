#pragma once

#include "glimmer/integrator/pixel_sampling.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/shading/interior.h"

namespace glimmer::kernels {

/// Fills the first bounce's queue with the camera's rays, for one batch of a wave.
struct StartPaths {
  Wave wave;
  uint32_t first_path;
  PathSettings settings;
  CameraRays camera;
  PathQueue paths;
  std::span<PathRadiance> radiance;
  Interior around_camera;
  std::span<Interior> interiors;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t path = first_path + index;
    PathTag tag{path, 1.0f};
    if (around_camera.medium() != kNone) {
      tag.set(PathFlag::InSolid);
      interiors[path] = around_camera;
    }
    paths.set(index, {camera_ray(camera, settings, wave, path), {Vec3(1.0f), 0.0f}, tag});
    radiance[path] = {Vec3(0.0f), 0.0f};
  }
};

}  // namespace glimmer::kernels
