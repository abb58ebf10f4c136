#include "ray_sets.h"

#include "glimmer/integrator/wave.h"
#include "glimmer/math/frame.h"
#include "glimmer/scene/camera_rays.h"

namespace glimmer::bench {

std::vector<Ray> primary_rays(const Camera& camera, ImageSize size) {
  const CameraRays camera_rays(camera, size.aspect());
  const Wave wave{.image = size, .lane_count = static_cast<uint32_t>(size.pixel_count())};
  std::vector<Ray> rays(wave.lane_count);
  for (uint32_t index = 0; index < rays.size(); ++index) {
    rays[index] = camera_rays.ray((Vec2(wave.pixel_position(index)) + 0.5f) / Vec2(size.width, size.height));
  }
  return rays;
}

std::vector<Ray> bounce_rays(std::span<const Ray> rays, std::span<const RayHit> hits, const Bounds& scene,
                             uint32_t seed) {
  const float lift = 1e-5f * length(scene.size());
  Random random(seed);
  std::vector<Ray> bounced;
  bounced.reserve(rays.size());
  for (size_t index = 0; index < rays.size(); ++index) {
    if (hits[index].instance < 0) continue;
    const Ray& ray = rays[index];
    const Vec3 normal = facing(hits[index].normal, -ray.direction);
    bounced.push_back(
        {.origin = ray.origin + hits[index].t * ray.direction + lift * normal,
         .direction = frame_about(normal).to_world(sample_cosine_hemisphere(random.uniform2()))});
  }
  return bounced;
}

}  // namespace glimmer::bench
