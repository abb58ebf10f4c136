// The kernels that find what cameras see, without following any light.
#pragma once

#include "glimmer/film/pass_arrays.h"
#include "glimmer/integrator/media/record_volumes.h"
#include "glimmer/integrator/stages/start_paths.h"
#include "glimmer/shading/splat_point.h"
#include "glimmer/shading/surface_look.h"

namespace glimmer {

/// Some consecutive pixels of pictures that follow each other.
struct ViewPixels {
  ImageSize size;
  uint32_t first;

  GLIMMER_HD uint32_t view(uint32_t index) const { return (first + index) / count(); }
  GLIMMER_HD glm::uvec2 position(uint32_t index) const {
    return position_in_bands(size, (first + index) % count());
  }

  /// In a PassArrays.
  GLIMMER_HD size_t place(uint32_t index) const {
    return size_t{view(index)} * count() + film_index(size, (first + index) % count());
  }

  GLIMMER_HD uint32_t count() const { return size.width * size.height; }
};

/// How many of a pixel's samples have met each id. Any beyond the first few are left out.
struct MatteTally {
  static constexpr uint32_t kSlots = 12;

  std::array<uint32_t, kSlots> ids;
  std::array<uint8_t, kSlots> counts;

  GLIMMER_HD void add(uint32_t id) {
    for (uint32_t slot = 0; slot < kSlots; ++slot) {
      if (counts[slot] > 0 && ids[slot] != id) continue;
      ids[slot] = id;
      ++counts[slot];
      return;
    }
  }
};

namespace kernels {

struct AimThroughCenters {
  ViewPixels pixels;
  std::span<const CameraRays> cameras;
  std::span<Ray> rays;

  GLIMMER_HD void operator()(uint32_t index) const {
    rays[index] = central_ray(cameras[pixels.view(index)], pixels.position(index), pixels.size);
  }
};

struct MeasureVolumesAlongRays {
  static constexpr int kResidentBlocks = 4;

  MediaView media;
  SceneView scene;
  RayBatch batch;
  std::span<VolumeAov> volumes;

  GLIMMER_HD void operator()(uint32_t index) const {
    Ray ray = batch.rays[index];
    ray.t_max = min(batch.hits[index].t, ray.t_max);
    volumes[index] = measure_volumes(media, scene, ray, {});
  }
};

/// Writes the passes of the rays that AimThroughCenters has made.
struct DescribeCenters {
  static constexpr int kResidentBlocks = 4;

  SceneView scene;
  ViewPixels pixels;
  std::span<const CameraRays> cameras;
  std::span<const CameraRays> flow_cameras;
  PastFrame flow_scene;
  std::span<const uint32_t> nodes;  ///< By instance.
  RayBatch batch;
  std::span<const VolumeAov> volumes;  ///< May be empty.
  PassArrays arrays;

  struct Seen {
    uint32_t instance = kNone;
    float t = kInfinity;
    Vec3 normal{0.0f};
    Vec3 albedo{0.0f};
    Vec3 travel{0.0f};
  };

  bool needs_rare_code() const { return scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t index) const {
    const Ray ray = batch.rays[index];
    const Seen seen = look(index, ray);
    const bool is_hit = seen.instance != kNone;
    const Vec3 position = ray.origin + seen.t * ray.direction;
    const uint32_t view = pixels.view(index);
    const size_t place = pixels.place(index);
    if (arrays.depth) arrays.depth[place] = is_hit ? cameras[view].depth(position) : kInfinity;
    if (arrays.normal) arrays.normal[place] = seen.normal;
    if (arrays.albedo) arrays.albedo[place] = seen.albedo;
    if (arrays.node) arrays.node[place] = is_hit ? static_cast<int32_t>(nodes[seen.instance]) : -1;
    if (arrays.material)
      arrays.material[place] = is_hit ? static_cast<int32_t>(scene.appearances[seen.instance].material) : -1;
    if (!arrays.flow) return;
    const CameraRays& other = flow_cameras[view];
    const std::optional<Vec2> point =
        is_hit ? other.project(position + seen.travel) : other.project_direction(ray.direction);
    arrays.flow[place] = point && ray.t_max >= 0.0f ? *point * Vec2(pixels.size.width, pixels.size.height) -
                                                          (Vec2(pixels.position(index)) + 0.5f)
                                                    : Vec2(std::numeric_limits<float>::quiet_NaN());
  }

  GLIMMER_HD Seen look(uint32_t index, const Ray& ray) const {
    const uint32_t instance = batch.instances[index];
    if (!volumes.empty() && volumes[index].is_shown(instance != kNone))
      return look_at_medium(volumes[index], ray);
    if (instance == kNone) return {};
    const Hit hit = batch.hits[index];
    if (!arrays.normal && !arrays.albedo && !arrays.flow) return {instance, hit.t};
    const SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, scene.instances[instance], hit);
    const Vec3 travel = flow_scene.motion(scene, instance, point, {0, 1, 0}).travel;
    if (scene.holds_splats(instance)) {
      const SplatPoint splat(scene, ray, instance, hit, {});
      return {instance, hit.t, facing(splat.normal(), -ray.direction), min(splat.radiance(), Vec3(1.0f)),
              travel};
    }
    const SurfaceLook surface(scene.materials[point.appearance().material], SurfaceMaterial(scene, point),
                              point.geometry(), ray.direction);
    return {instance, hit.t, surface.normal, surface.albedo, travel};
  }

  GLIMMER_HD Seen look_at_medium(const VolumeAov& volume, const Ray& ray) const {
    Seen seen{volume.instance, volume.distance, -ray.direction, volume.albedo};
    if (!flow_scene.instances) return seen;
    const Instance& now = scene.instances[volume.instance];
    const Vec3 local = now.point_to_local(ray.origin + volume.distance * ray.direction);
    seen.travel = transform_point(flow_scene.instances[volume.instance].to_world, local) -
                  transform_point(now.to_world, local);
    return seen;
  }
};

/// Makes the rays that a wave's paths would start with.
struct AimSamples {
  Wave wave;
  PathSettings settings;
  CameraRays camera;
  std::span<Ray> rays;
  std::span<float> times;

  GLIMMER_HD void operator()(uint32_t path) const {
    const SobolSampler sampler = wave.sampler(settings.seed, path);
    rays[path] = sample_camera(camera, wave.pixel_position(path), wave.image, settings.filter, sampler);
    times[path] = moment_of(sampler).time;
  }
};

struct TallyMatte {
  std::span<const uint32_t> hit_instances;
  std::span<const uint32_t> ids;  ///< By instance.
  std::span<MatteTally> tallies;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (hit_instances[index] != kNone) tallies[index].add(ids[hit_instances[index]]);
  }
};

}  // namespace kernels
}  // namespace glimmer
