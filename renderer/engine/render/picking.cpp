#include "glimmer/engine/render/picking.h"

#include "glimmer/accel/hit_filter.h"
#include "glimmer/integrator/ray_query.h"

namespace glimmer {

std::optional<Pick> pick_first_seen(const Device& device, const DeviceScene& scene, const Ray& ray) {
  const World world = scene.world();
  const HitFilter filter{world.scene, RayType::Camera};
  RayQuery query(device, {&ray, 1});
  query.trace(scene.tracer(), Query::Closest, &filter);
  const RayHit hit = query.download(world.scene).front();
  if (!world.media.empty()) {
    const float speed = length(ray.direction);
    const Ray unit{ray.origin, ray.t_min * speed, ray.direction / speed, min(hit.t, ray.t_max) * speed};
    const VolumeAov volume = measure_volumes(device, world, unit);
    if (volume.is_shown(hit.instance >= 0))
      return Pick{scene.instances().node(volume.instance), ray.origin + volume.distance * unit.direction,
                  -unit.direction};
  }
  if (hit.instance < 0) return std::nullopt;
  return Pick{scene.instances().node(hit.instance), ray.origin + hit.t * ray.direction,
              facing(hit.normal, -ray.direction)};
}

float measure_enclosure(const Device& device, const DeviceScene& scene, Vec3 point) {
  constexpr uint32_t kRays = 1024;
  constexpr float kGoldenRatio = 1.618034f;
  if (merge(scene.bounds(), point) != scene.bounds()) return 0.0f;
  std::vector<Ray> rays;
  rays.reserve(kRays);
  for (uint32_t index = 0; index < kRays; ++index) {
    const Vec2 u((index + 0.5f) / kRays, glm::fract(kGoldenRatio * index));
    rays.push_back({.origin = point, .direction = sample_spherical_cap(u, 2.0f)});
  }
  const World world = scene.world();
  const HitFilter filter{world.scene, RayType::Camera};
  RayQuery query(device, rays);
  query.trace(scene.tracer(), Query::Closest, &filter);
  const auto is_wall = [&](const RayHit& hit) {
    return hit.instance >= 0 &&
           !recipe_of<ExtrusionRecipe>(scene.scene(), scene.instances().node(hit.instance));
  };
  return static_cast<float>(std::ranges::count_if(query.download(world.scene), is_wall)) / kRays;
}

}  // namespace glimmer
