#pragma once

#include "glimmer/accel/trace/trace_alone.h"
#include "glimmer/integrator/hit_filter.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/layered_surface.h"
#include "glimmer/shading/panes.h"

namespace glimmer::kernels {

/// Follows shadow rays that met a pane from hit to hit, and credits the light that is left at their ends.
struct CrossPanes {
  static constexpr int kResidentBlocks = 4;

  BvhView bvh;
  SceneView scene;
  const AlbedoTables* albedo_tables;
  bool solids_are_panes;
  uint32_t most_panes;  ///< Each costs a bounce, as it does for a scattered ray.
  std::span<const uint32_t> indices;
  ShadowQueue shadows;
  const float* times;  ///< Of the shadow rays; null if nothing moves.
  std::span<PathRadiance> radiance;

  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t index = indices[item];
    const PendingLight light = shadows.lights[index];
    radiance[light.path].add(light.radiance * transmittance(shadows.rays[index], moment_at(times, index)));
  }

  GLIMMER_HD Vec3 transmittance(Ray ray, Moment moment) const {
    const float speed = length(ray.direction);
    Vec3 share(1.0f);
    Interior interior;
    for (uint32_t crossed = 0; share != Vec3(0.0f); ++crossed) {
      const LoneHit found = trace_alone(bvh, ray, moment, HitFilter{scene, RayType::Diffuse});
      if (found.instance == kNone) return share;
      const uint32_t material = scene.appearances[found.instance].material;
      if (crossed == most_panes || !is_pane(scene.materials[material], solids_are_panes)) break;

      const Instance placed = scene.instance_at(found.instance, moment);
      const SurfacePoint point = SurfacePoint::at_hit(scene, ray, found.instance, placed, found.hit);
      const SurfaceGeometry geometry = point.geometry();
      const Boundary boundary(scene.materials, material, geometry.is_front_to(ray.direction), interior,
                              point.is_voxel());
      LayeredSurface surface(scene, point, geometry, -ray.direction / speed);
      flatten_to_pane(surface.inputs);
      const float distance = (found.hit.t - ray.t_min) * speed;
      if (boundary.solid(false) != kNone)
        share *= uncollided_share(scene.materials[boundary.solid(false)], distance);
      share *= boundary.transmittance(false, distance) * surface.bsdf(*albedo_tables).straight_through();
      interior = boundary.interior(true);
      ray = beyond_pane(ray, found.hit.t, geometry);
    }
    return Vec3(0.0f);
  }
};

}  // namespace glimmer::kernels
