#pragma once

#include "glimmer/integrator/stages/path_shader.h"
#include "glimmer/shading/prefetch.h"

namespace glimmer::kernels {

/// The steps at a hit on a plain material, in air.
struct PlainShader : PathShader {
  template <ShadingClass Class, class When>
  GLIMMER_HD void shade(const Path& path, uint32_t index, bool is_guided) const {
    const uint32_t instance = hit_instances[index];
    const Appearance appearance = scene.appearances[instance];
    if (is_spent(path) && appearance.emitter == kNone) return;

    When when;
    if constexpr (std::is_same_v<When, Moving>) when = {moment(path)};
    const Instance& placed = scene.instance_at(instance, when);
    const Hit hit = load_streaming(hits[index]);
    SurfacePoint point = SurfacePoint::at_hit(scene, path.ray, instance, placed, hit, when);
    if constexpr (Class == ShadingClass::Plain) point.assume_plain_textures();
    const SurfaceGeometry geometry = point.geometry();
    filter_textures(point, geometry, scene, cones, path.ray, hit.t, path.weight.pdf);
    gather_emission(path, point, geometry);
    if (is_spent(path)) return;

    const SurfaceMaterial material(scene, point);
    const Vec3 wo = -path.ray.direction;
    const PathVertex vertex(point, geometry, material.shading_normal(geometry), wo);
    const BsdfInputs inputs = material.plain_inputs();
    const PrincipledBsdf bsdf(inputs, vertex.frame().to_local(wo), *albedo_tables);
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    const LocalGuide guide = is_guided ? guide_at(path, vertex, bsdf) : LocalGuide();
    const Scatterer at{vertex, bsdf, caustics.role(scene.materials[appearance.material], inputs), guide};
    if (const auto connection = connect<false>(path, when, at, sampler)) queue_shadow_ray(path, *connection);
    if (const auto next = scatter(path, appearance.emitter != kNone, at, sampler))
      next_paths.push(next->path);
  }
};

/// Shades the misses, and the hits of ShadingClass::Plain in air, which in most scenes are nearly all. It
/// queues the rest for kernels of their own, and so needs no registers for what they use. The same goes for
/// guiding, shapes and motion.
template <bool IsGuided, class When>
struct ShadePaths : PlainShader {
  /// With more, it spills registers, and those crowd the scene out of the cache.
  static constexpr int kResidentBlocks = 4;
  static constexpr bool kIsHot = true;

  IndexQueue placed;
  IndexQueue layered;
  bool leaves_all_hits;
  /// The code for lamps is what makes it too long for the instruction cache. Without it, waiting only costs.
  bool runs_in_step = !lights.local.empty();

  GLIMMER_HD void operator()(uint32_t index) const {
    const Path path = paths.get(index);
    const uint32_t instance = hit_instances[index];
    if (instance == kNone) return gather_environment(path);
    const ShadingClass shading = scene.materials[scene.appearances[instance].material].shading_class;
    if (leaves_all_hits || path.tag.has(PathFlag::InSolid) || shading == ShadingClass::Layered)
      return layered.push(index);
    if (shading == ShadingClass::Placed) return placed.push(index);
    shade<ShadingClass::Plain, When>(path, index, IsGuided);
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

struct ShadePlacedPaths : PlainShader {
  static constexpr int kResidentBlocks = 4;
  static constexpr bool kIsHot = true;

  std::span<const uint32_t> indices;

  GLIMMER_HD void operator()(uint32_t item) const {
    shade<ShadingClass::Placed, Static>(paths.get(indices[item]), indices[item], true);
  }
};

}  // namespace glimmer::kernels
