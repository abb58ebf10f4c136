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

}  // namespace glimmer
