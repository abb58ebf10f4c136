#include "glimmer/engine/render/enclosure.h"

#include "glimmer/accel/hit_filter.h"
#include "glimmer/integrator/ray_query.h"
#include "glimmer/scene/subject.h"

namespace glimmer {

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
  query.set_splat_rule(SplatRule::None);  // A captured room was exposed when it was captured.
  query.trace(scene.tracer(), Query::Closest, &filter);
  const uint32_t backdrop = curved_backdrop(scene.scene());
  const auto is_wall = [&](const RayHit& hit) {
    return hit.instance >= 0 && scene.instances().node(hit.instance) != backdrop;
  };
  return static_cast<float>(std::ranges::count_if(query.download(world.scene), is_wall)) / kRays;
}

}  // namespace glimmer
