#pragma once

#include "glimmer/math/hash.h"
#include "glimmer/shading/surface_material.h"

namespace glimmer {

/// Whether a ray stops at a point of a surface that may be cut out. Chance comes from the ray and the hit, so
/// the answer does not depend on the order of the hits.
GLIMMER_HD bool is_covered(const SceneView& scene, const SurfacePoint& point, const Ray& ray,
                           uint32_t instance, const Hit& hit) {
  const float coverage = SurfaceMaterial(scene, point).coverage();
  if (coverage == 0.0f || coverage == 1.0f) return coverage == 1.0f;
  const uint32_t of_hit = hash(hash(float_bits(hit.t), instance), hit.primitive);
  return to_unit_float(hash(hash(of_hit, ray.origin), ray.direction)) < coverage;
}

/// Stands in for a HitFilter that only cuts out. The rest would slow the GPU's trace kernel even where it is
/// never taken.
struct CutoutFilter {
  SceneView scene;

  template <class When>
  GLIMMER_HD bool operator()(uint32_t /*ray_index*/, const Ray& ray, When when, uint32_t instance,
                             const Hit& hit) const {
    const Instance& placed = scene.instance_at(instance, when);
    SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, placed, hit, when);
    point.assume_plain_textures();
    return is_covered(scene, point, ray, instance, hit);
  }
};

/// Decides whether a ray stops at a hit, or passes on because the surface is cut out, culled or invisible to
/// it. A tracer may ask twice about one hit, and gets the same answer.
struct HitFilter {
  SceneView scene;
  RayType type;
  const RayType* types = nullptr;  ///< Unless it is null, it gives each ray a type of its own.
  bool may_cull = true;            ///< Some material is single-sided.

  bool only_cuts_out() const {
    return !scene.visibilities && !scene.has_placed_cutouts && !(may_cull && matters_for(Filtering::Backs));
  }

  /// Whether it could reject a hit on an instance that asks for this much. Only the camera's rays cull backs.
  bool matters_for(Filtering filtering) const {
    return filtering == Filtering::All ||
           (filtering == Filtering::Backs && (types || type == RayType::Camera));
  }

  /// `When` is Moment or Static.
  template <bool kHasPlainCutouts = false, class When>
  GLIMMER_HD bool operator()(uint32_t ray_index, const Ray& ray, When when, uint32_t instance,
                             const Hit& hit) const {
    const RayType ray_type = types ? types[ray_index] : type;
    if (!scene.visibility(instance).admits(ray_type)) return false;
    const MaterialParameters& material = scene.materials[scene.appearances[instance].material];
    const bool culls = ray_type == RayType::Camera && material.culls_back();
    if (!culls && material.alpha_mode == AlphaMode::Opaque) return true;

    const Instance& placed = scene.instance_at(instance, when);
    SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, placed, hit, when);
    if constexpr (kHasPlainCutouts) point.assume_plain_textures();
    if (culls && !point.is_front_to(ray.direction)) return false;
    return is_covered(scene, point, ray, instance, hit);
  }
};

/// A HitFilter without the code for placed cut-outs, which would spill the trace kernel's registers.
struct PlainHitFilter {
  HitFilter filter;

  template <class When>
  GLIMMER_HD bool operator()(uint32_t ray_index, const Ray& ray, When when, uint32_t instance,
                             const Hit& hit) const {
    return filter.operator()<true>(ray_index, ray, when, instance, hit);
  }
};

}  // namespace glimmer
