#pragma once

#include "glimmer/integrator/stages/path_shader.h"
#include "glimmer/shading/prefetch.h"

namespace glimmer::kernels {

/// Shades the misses, and the hits on plain materials in air, which in most scenes are nearly all. It leaves
/// the rest to ShadeLayeredPaths, and so needs no registers for what they use. The same goes for
/// guiding.
template <bool IsGuided>
struct ShadePaths : PathShader {
  static constexpr int kResidentBlocks = 5;
  static constexpr bool kIsHot = true;

  IndexQueue layered;
  bool leaves_all_hits;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Path path = paths.get(index);
    const uint32_t instance = hit_instances[index];
    if (instance == kNone) return gather_environment(path);
    const Appearance appearance = scene.appearances[instance];
    if (leaves_all_hits || path.tag.has(PathFlag::InSolid) ||
        !scene.materials[appearance.material].is_plain())
      return layered.push(index);
    if (is_spent(path) && appearance.emitter == kNone) return;

    SurfacePoint point =
        SurfacePoint::at_hit(scene, path.ray, instance, scene.instances[instance], hits[index], Static{});
    point.assume_plain_textures();
    const SurfaceGeometry geometry = point.geometry();
    filter_textures(point, geometry, scene, cones, path.ray, hits[index].t, path.weight.pdf);
    gather_emission(path, point, geometry);
    if (is_spent(path)) return;

    const SurfaceMaterial material(scene, point);
    const Vec3 wo = -path.ray.direction;
    const PathVertex vertex(point, geometry, material.shading_normal(geometry), wo);
    const BsdfInputs inputs = material.plain_inputs();
    const PrincipledBsdf bsdf(inputs, vertex.frame().to_local(wo), *albedo_tables);
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    const LocalGuide guide = IsGuided ? guide_at(path, vertex, bsdf) : LocalGuide();
    const Scatterer at{vertex, bsdf, caustics.role(scene.materials[appearance.material], inputs), guide};
    if (const auto connection = connect<false>(path, Static{}, at, sampler))
      queue_shadow_ray(path, *connection);
    if (const auto next = scatter(path, appearance.emitter != kNone, at, sampler))
      next_paths.push(next->path);
  }

  [[gnu::always_inline]] void prefetch(uint32_t index, uint32_t end) const {
    HitPrefetcher(scene, hits, hit_instances.first(end)).look_ahead(index);
  }

  GLIMMER_HD void gather_environment(const Path& path) const {
    const bool competes = path.weight.pdf > 0.0f && lights.distant.can_sample();
    gather_light(path, competes ? lights.from_environment(path.ray.direction)
                                : LightArrival{lights.distant.radiance(path.ray.direction), 0.0f});
  }
};

}  // namespace glimmer::kernels
