#pragma once

#include <optional>

#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/scene/camera_rays.h"
#include "glimmer/scene/settings.h"
#include "glimmer/shading/interior.h"

namespace glimmer::kernels {

/// An offset from a pixel's centre, distributed as the filter. Every sample then has the same weight and
/// belongs to one pixel.
GLIMMER_HD Vec2 sample_filter(const PixelFilter& filter, Vec2 u) {
  if (filter.kind == FilterKind::Box) return filter.radius * (2.0f * u - 1.0f);
  if (filter.kind == FilterKind::Tent) return filter.radius * Vec2(sample_tent(u.x), sample_tent(u.y));
  return sample_gaussian(u, filter.sigma, filter.radius);
}

/// Fills the first bounce's queue with the camera's rays, for one batch of a wave.
struct StartPaths {
  static constexpr bool kIsHot = true;

  Wave wave;
  uint32_t first_path;
  PathSettings settings;
  CameraRays camera;
  PathQueue paths;
  std::span<PathRadiance> radiance;
  Interior around_camera;
  std::span<Interior> interiors;
  bool through_centers;        ///< Of the pixel and of the lens, as the shutter opens.
  std::optional<Vec2> jitter;  ///< It stands in for the filter.

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t path = first_path + index;
    PathTag tag{path, 1.0f};
    if (around_camera.medium() != kNone) {
      tag.set(PathFlag::InSolid);
      interiors[path] = around_camera;
    }
    paths.set(index, {camera_ray(path), {Vec3(1.0f), 0.0f}, tag});
    radiance[path] = {Vec3(0.0f), 0.0f};
  }

  GLIMMER_HD Ray camera_ray(uint32_t path) const {
    const Vec2 center = Vec2(wave.pixel_position(path)) + 0.5f;
    const Vec2 size(wave.image.width, wave.image.height);
    if (through_centers) return camera.ray(center / size);
    const SobolSampler sampler = wave.sampler(settings.seed, path);
    const Vec2 offset =
        jitter ? *jitter : sample_filter(settings.filter, sampler.get2(dimension(Draw::Pixel)));
    const Vec2 point = (center + offset) / size;
    const Vec2 u_lens = camera.has_lens() ? sampler.get2(dimension(Draw::Lens)) : Vec2(0.0f);
    return camera.moves() ? camera.at(moment_of(sampler).time).ray(point, u_lens) : camera.ray(point, u_lens);
  }
};

}  // namespace glimmer::kernels
