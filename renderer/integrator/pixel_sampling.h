#pragma once

#include "glimmer/integrator/camera_rays.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

/// An offset from a pixel's centre, distributed as the filter. Every sample then has the same weight and
/// belongs to one pixel.
GLIMMER_HD Vec2 sample_filter(const PixelFilter& filter, Vec2 u) {
  if (filter.kind == FilterKind::Box) return filter.radius * (2.0f * u - 1.0f);
  if (filter.kind == FilterKind::Tent) return filter.radius * Vec2(sample_tent(u.x), sample_tent(u.y));
  return sample_gaussian(u, filter.sigma, filter.radius);
}

/// The ray that a path of the wave starts with.
GLIMMER_HD Ray camera_ray(const CameraRays& camera, const PathSettings& settings, const Wave& wave,
                          uint32_t path) {
  const SobolSampler sampler = wave.sampler(settings.seed, path);
  const Vec2 offset = sample_filter(settings.filter, sampler.get2(dimension(Draw::Pixel)));
  const Vec2 point =
      (Vec2(wave.pixel_position(path)) + 0.5f + offset) / Vec2(wave.image.width, wave.image.height);
  const Vec2 u_lens = camera.has_lens() ? sampler.get2(dimension(Draw::Lens)) : Vec2(0.0f);
  return camera.moves() ? camera.at(moment_of(sampler).time).ray(point, u_lens) : camera.ray(point, u_lens);
}

}  // namespace glimmer
