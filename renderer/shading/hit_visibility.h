#pragma once

#include "glimmer/math/hash.h"
#include "glimmer/shading/surface_material.h"

namespace glimmer {

/// Whether a ray stops at a hit, or passes on because the surface is cut out, culled or invisible to it.
template <class When>
GLIMMER_HD bool is_hit_visible(const SceneView& scene, RayType type, const Ray& ray, When when,
                               uint32_t instance, const Hit& hit) {
  if (!scene.visibility(instance).admits(type)) return false;
  const MaterialParameters& material = scene.materials[scene.appearances[instance].material];
  const bool culls = type == RayType::Camera && material.culls_back();
  if (!culls && material.alpha_mode == AlphaMode::Opaque) return true;

  const Instance& placed = scene.instance_at(instance, when);
  const SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, placed, hit, when);
  if (culls && !point.is_front_to(ray.direction)) return false;
  const float coverage = SurfaceMaterial(scene, point).coverage();
  if (coverage == 0.0f || coverage == 1.0f) return coverage == 1.0f;
  // Chance comes from the ray and the hit, so the answer is the same in any order and if asked again.
  const uint32_t of_hit = hash(hash(float_bits(hit.t), instance), hit.primitive);
  return to_unit_float(hash(hash(of_hit, ray.origin), ray.direction)) < coverage;
}

}  // namespace glimmer
