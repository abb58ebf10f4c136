#pragma once

#include "glimmer/integrator/pixel_sampling.h"
#include "glimmer/integrator/queues.h"

namespace glimmer::kernels {

struct StartPaths {
  Wave wave;
  PathSettings settings;
  CameraRays camera;
  PathQueue paths;
  std::span<PathRadiance> radiance;

  GLIMMER_HD void operator()(uint32_t path) const {
    paths.set(path, {camera_ray(camera, settings, wave, path), {Vec3(1.0f), 0.0f}, {path, 1.0f}});
    radiance[path] = {Vec3(0.0f), 0.0f};
    if (path == 0) *paths.count = wave.path_count();
  }
};

}  // namespace glimmer::kernels
