#pragma once

#include "glimmer/integrator/queues.h"
#include "glimmer/shading/hit_visibility.h"

namespace glimmer {

/// The trace filter that lets rays through cut-outs, culled backs and what is invisible to them.
struct HitFilter {
  SceneView scene;
  RayType type;
  const PathTag* tags = nullptr;  ///< Unless it is null, it gives each ray a type of its own.

  template <class When>
  GLIMMER_HD bool operator()(uint32_t ray_index, const Ray& ray, When when, uint32_t instance,
                             const Hit& hit) const {
    return is_hit_visible(scene, tags ? tags[ray_index].ray_type() : type, ray, when, instance, hit);
  }
};

}  // namespace glimmer
