// The kernels that find what camera rays see of the media in front of their first surfaces.
#pragma once

#include "glimmer/integrator/media/passage.h"
#include "glimmer/integrator/media/volume_aov.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/world.h"

namespace glimmer::kernels {

/// `ray` ends at the first surface that it meets, and its direction has unit length.
GLIMMER_HD VolumeAov measure_volumes(const MediaView& media, const SceneView& scene, const Ray& ray,
                                     Moment moment) {
  VolumeAovTracker tracker(ray.t_max);
  Passage{media, scene, ray, moment}.track(tracker);
  return tracker.result();
}

/// Follows RecordSurfaces at the first bounce.
struct RecordVolumes {
  static constexpr int kResidentBlocks = 4;

  World world;
  CameraRays camera;
  PathQueue paths;
  const float* times;
  std::span<const Hit> hits;
  AovRecords records;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t path = paths.tags[index].path;
    Ray ray = paths.rays[index];
    // The ground hides media from the guides, as it does from the picture, but it is not in the other passes.
    const float landing = records.guides.empty() ? kInfinity : world.backdrop.landing(ray, hits[index].t);
    VolumeAov volume;
    for (int round = is_finite(landing) && !records.surfaces.empty() ? 0 : 1; round < 2; ++round) {
      ray.t_max = round == 0 ? hits[index].t : min(hits[index].t, landing);
      volume = measure_volumes(world.media, world.scene, ray, moment_at(times, index));
      if (!records.surfaces.empty() && (round == 0 || !is_finite(landing)))
        cover(records.surfaces[path], volume, ray);
    }
    const Vec3 position = ray.origin + volume.distance * ray.direction;
    if (!records.guides.empty())
      records.volumes[path] = {volume.albedo + volume.emission,
                               volume.opacity,
                               position,
                               volume.spread,
                               -ray.direction,
                               volume.distance};
    if (records.centers.empty()) return;
    CenterPixel& center = records.centers[path];
    if (volume.is_shown(false)) center.medium = volume.instance;
    if (volume.is_shown(center.instance != kNone))
      center = {camera.depth(position), volume.instance, center.tests, center.medium};
  }

  GLIMMER_HD static void cover(SurfacePixel& surface, const VolumeAov& volume, const Ray& ray) {
    if (volume.opacity == 0.0f) return;
    surface = {mix(surface.albedo, volume.albedo, volume.opacity), 1,
               mix(surface.normal, -ray.direction, surface.hits > 0 ? volume.opacity : 1.0f)};
  }
};

/// For a pick.
struct MeasureVolumes {
  MediaView media;
  SceneView scene;
  Ray ray;
  VolumeAov* result;

  GLIMMER_HD void operator()(uint32_t /*index*/) const { *result = measure_volumes(media, scene, ray, {}); }
};

}  // namespace glimmer::kernels
