#pragma once

#include "glimmer/math/hash.h"
#include "glimmer/shading/surface_material.h"

namespace glimmer {

/// The trace filter that lets rays through cut-outs.
struct AlphaFilter {
  SceneView scene;

  template <class When>
  GLIMMER_HD bool operator()(const Ray& ray, When when, uint32_t instance, const Hit& hit) const {
    const Instance& placed = scene.instance_at(instance, when);
    const SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, placed, hit, when);
    const float coverage = SurfaceMaterial(scene, point).coverage();
    if (coverage == 0.0f || coverage == 1.0f) return coverage == 1.0f;
    // Chance comes from the ray and the hit, so the answer is the same in any order and if asked again.
    const uint32_t of_hit = hash(hash(float_bits(hit.t), instance), hit.primitive);
    return to_unit_float(hash(hash(of_hit, ray.origin), ray.direction)) < coverage;
  }
};

}  // namespace glimmer
