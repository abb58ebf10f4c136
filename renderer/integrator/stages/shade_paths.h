#pragma once

#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/scene/settings.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer::kernels {

/// Takes each path from its hit to its next ray: gathers the light that it ran into, queues a shadow ray
/// toward a light, and scatters. The two ways of finding a light are combined by multiple importance
/// sampling.
struct ShadePaths {
  static constexpr int kResidentBlocks = 5;
  static constexpr uint32_t kFirstRouletteBounce = 2;

  SceneView scene;
  Lights lights;
  const AlbedoTables* albedo_tables;
  Wave wave;
  PathSettings settings;
  uint32_t bounce;
  PathQueue paths;
  std::span<const Hit> hits;
  std::span<const uint32_t> hit_instances;
  PathQueue next_paths;
  ShadowQueue shadows;
  std::span<PathRadiance> radiance;

  struct Path {
    PathWeight weight;
    PathTag tag;
  };

  /// A hit, turned toward the side that the path came from.
  struct Vertex {
    SurfaceGeometry geometry;
    Vec3 outward;  ///< The geometric normal.
    Frame frame;   ///< About the shading normal.

    /// Packed, because the next vertex must see the very same value to weigh a light that it runs into.
    GLIMMER_HD PackedDirection receiver_normal(const PrincipledBsdf& bsdf) const {
      return PackedDirection(bsdf.lets_light_through() ? Vec3(0.0f) : frame.z);
    }

    /// A ray starts on the side that the material sent it to. If a shading normal has it point back into the
    /// surface, it meets that again and scatters once more, so it neither leaks nor is lost.
    GLIMMER_HD Vec3 ray_origin(Vec3 local_direction) const {
      return geometry.clear_point(local_direction.z > 0.0f ? outward : -outward);
    }
  };

  GLIMMER_HD void operator()(uint32_t index) const {
    const Ray ray = paths.rays[index];
    const Path path{paths.weights[index], paths.tags[index]};
    const uint32_t instance = hit_instances[index];
    if (instance == kNone) return gather(path, lights.from_environment(ray.direction));

    const SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, hits[index]);
    const bool emits = point.appearance().emitter != kNone;
    const bool is_last = bounce == settings.max_depth;
    if (is_last && !emits) return;

    const SurfaceGeometry geometry = point.geometry();
    const SurfaceMaterial material(scene, point);
    const Vec3 wo = -ray.direction;
    const bool from_front = dot(geometry.normal, wo) > 0.0f;
    if (emits)
      gather(path, {material.emission(from_front),
                    lights.emitter_pdf(point, geometry, {ray.origin, path.tag.receiver_normal.unpacked()})});
    if (is_last) return;

    const float side = from_front ? 1.0f : -1.0f;
    const Vec3 outward = side * geometry.normal;
    const Vec3 normal = keep_reflection_outside(side * material.shading_normal(geometry), outward, wo);
    const Vertex vertex{geometry, outward, frame_about(normal)};
    const PrincipledBsdf bsdf(material.bsdf_inputs(!from_front), vertex.frame.to_local(wo), *albedo_tables);
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    if (lights.can_sample() && !bsdf.is_mirror()) sample_light(path, vertex, bsdf, sampler);
    scatter(path, vertex, bsdf, sampler);
  }

  GLIMMER_HD void gather(const Path& path, const LightArrival& light) const {
    if (light.radiance == Vec3(0.0f)) return;
    const float share = path.weight.pdf > 0.0f ? power_heuristic(path.weight.pdf, light.pdf) : 1.0f;
    radiance[path.tag.path].add(path.weight.throughput * light.radiance * share);
  }

  GLIMMER_HD void sample_light(const Path& path, const Vertex& vertex, const PrincipledBsdf& bsdf,
                               const SobolSampler& sampler) const {
    const Vec2 u_choice =
        lights.has_choice() ? sampler.get2(dimension(Draw::LightChoice, bounce)) : Vec2(0.0f);
    const LightSample light =
        lights.sample(scene, {vertex.geometry.position, vertex.receiver_normal(bsdf).unpacked()}, u_choice,
                      sampler.get2(dimension(Draw::LightPoint, bounce)));
    const Vec3 wi = vertex.frame.to_local(light.direction);
    const bool is_behind_surface = wi.z * dot(light.direction, vertex.outward) <= 0.0f;
    if (light.pdf < 1e-20f || is_behind_surface) return;

    const BsdfValue scattering = bsdf.evaluate(wi);
    const Vec3 gain = path.weight.throughput * scattering.value * light.radiance *
                      ((light.is_delta ? 1.0f : power_heuristic(light.pdf, scattering.pdf)) / light.pdf);
    if (gain == Vec3(0.0f)) return;
    const Vec3 origin = vertex.ray_origin(wi);
    shadows.push(light.is_distant
                     ? Ray{.origin = origin, .direction = light.direction}
                     : Ray{.origin = origin, .direction = light.shadow_end - origin, .t_max = 1.0f},
                 {gain, path.tag.path});
  }

  GLIMMER_HD void scatter(const Path& path, const Vertex& vertex, const PrincipledBsdf& bsdf,
                          const SobolSampler& sampler) const {
    const Vec2 u = sampler.get2(dimension(Draw::LobeAndRoulette, bounce));
    const BsdfSample sample = bsdf.sample(u.x, sampler.get2(dimension(Draw::Direction, bounce)));
    const Vec3 throughput = path.weight.throughput * sample.weight;
    if (!is_finite(throughput)) return radiance[path.tag.path].add(throughput);  // For the film to count.

    const float eta_scale = path.tag.eta_scale * square(sample.eta);
    const float strength = max_component(throughput) * eta_scale;
    const float survival = bounce < kFirstRouletteBounce && strength > 0.0f ? 1.0f : min(strength, 1.0f);
    if (u.y >= survival) return;
    next_paths.push({.origin = vertex.ray_origin(sample.direction),
                     .direction = normalize(vertex.frame.to_world(sample.direction))},
                    {throughput / survival, sample.pdf},
                    {path.tag.path, eta_scale, vertex.receiver_normal(bsdf)});
  }
};

}  // namespace glimmer::kernels
