#pragma once

#include <optional>

#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/integrator/world.h"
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

/// The ray of one sample of a pixel. `jitter` stands in for the filter.
GLIMMER_HD Ray sample_camera(const CameraRays& camera, glm::uvec2 pixel, ImageSize size,
                             const PixelFilter& filter, const SobolSampler& sampler,
                             std::optional<Vec2> jitter = std::nullopt) {
  const Vec2 offset = jitter ? *jitter : sample_filter(filter, sampler.get2(dimension(Draw::Pixel)));
  const Vec2 point = (Vec2(pixel) + 0.5f + offset) / Vec2(size.width, size.height);
  const Vec2 u_lens = camera.has_lens() ? sampler.get2(dimension(Draw::Lens)) : Vec2(0.0f);
  return camera.moves() ? camera.at(moment_of(sampler).time).ray(point, u_lens) : camera.ray(point, u_lens);
}

/// Through the centre of a pixel and of the lens, as the shutter opens.
GLIMMER_HD Ray central_ray(const CameraRays& camera, glm::uvec2 pixel, ImageSize size) {
  return camera.ray((Vec2(pixel) + 0.5f) / Vec2(size.width, size.height));
}

/// Fills the first bounce's queue, for one batch of a wave.
struct PathStarter {
  Wave wave;
  uint32_t first_path;
  PathSettings settings;
  PathQueue paths;
  std::span<PathRadiance> radiance;
  std::span<Interior> interiors;

  GLIMMER_HD void start(uint32_t index, const Ray& ray, const Interior& around_camera) const {
    const uint32_t path = first_path + index;
    PathTag tag{path, 1.0f};
    if (around_camera.medium() != kNone) {
      tag.set(PathFlag::InSolid);
      interiors[path] = around_camera;
    }
    paths.set(index, {ray, {Vec3(ray.t_max < 0.0f ? 0.0f : 1.0f), 0.0f}, tag});
    radiance[path] = {Vec3(0.0f), 0.0f};
  }
};

struct StartPaths : PathStarter {
  static constexpr bool kIsHot = true;

  CameraRays camera;
  Interior around_camera;
  bool through_centers;
  std::optional<Vec2> jitter;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t path = first_path + index;
    const glm::uvec2 pixel = wave.pixel_position(path);
    start(index,
          through_centers ? central_ray(camera, pixel, wave.image)
                          : sample_camera(camera, pixel, wave.image, settings.filter,
                                          wave.sampler(settings.seed, path), jitter),
          around_camera);
  }
};

/// For a film that holds the pictures of several cameras, one below another.
struct StartStackedPaths : PathStarter {
  std::span<const StackedView> views;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t path = first_path + index;
    const ImageSize size{wave.image.width, wave.image.height / static_cast<uint32_t>(views.size())};
    const glm::uvec2 pixel = wave.pixel_position(path);
    const StackedView& view = views[pixel.y / size.height];
    start(index,
          sample_camera(view.camera, {pixel.x, pixel.y % size.height}, size, settings.filter,
                        wave.sampler(settings.seed, path)),
          view.around_camera);
  }
};

}  // namespace glimmer::kernels
