// What becomes of shadow rays once they have been traced.
#pragma once

#include "glimmer/integrator/queues.h"
#include "glimmer/shading/layered_surface.h"
#include "glimmer/shading/media/optics.h"
#include "glimmer/shading/panes.h"

namespace glimmer::kernels {

/// Credits the light of each shadow ray that got through, and queues those that met a pane.
struct AddDirectLight {
  ShadowQueue shadows;
  const float* times;
  std::span<const uint32_t> occluders;
  std::span<PathRadiance> radiance;
  Panes panes;  ///< Empty if the path has no bounce left to cross one.
  PaneQueue at_panes;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t occluder = occluders[index];
    if (occluder == kNone) {
      const PendingLight light = shadows.lights[index];
      radiance[light.path].add(light.radiance);
    } else if (panes.contains(occluder)) {
      const uint32_t place = at_panes.shadows.push(shadows.rays[index], shadows.lights[index]);
      at_panes.interiors[place] = {};
      if (times) at_panes.times[place] = times[index];
    }
  }
};

/// One round of crossing, after the queue's rays have been traced to their closest hits. A ray that met
/// nothing gives its path the light that is left. One that met a pane is dimmed, and goes on from there.
struct CrossPanes {
  static constexpr int kResidentBlocks = 4;

  SceneView scene;
  const AlbedoTables* albedo_tables;
  bool may_cross;  ///< Each pane costs a bounce, as it does for a scattered ray.
  PaneQueue queue;
  std::span<const Hit> hits;
  std::span<const uint32_t> hit_instances;
  std::span<PathRadiance> radiance;
  uint32_t* survivors;

  bool needs_rare_code() const { return scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t index) const {
    Ray& ray = queue.shadows.rays[index];
    if (ray.direction == Vec3(0.0f)) return;
    const uint32_t instance = hit_instances[index];
    if (instance == kNone) {
      const PendingLight light = queue.shadows.lights[index];
      radiance[light.path].add(light.radiance);
    } else if (may_cross && scene.panes.contains(instance) && cross(index, instance)) {
      atomic_add(*survivors, 1);
      return;
    }
    ray.direction = Vec3(0.0f);
  }

  /// Returns whether any light is left.
  GLIMMER_HD bool cross(uint32_t index, uint32_t instance) const {
    const Ray ray = queue.shadows.rays[index];
    const Hit hit = hits[index];
    const float speed = length(ray.direction);
    const Instance placed = scene.instance_at(instance, moment_at(queue.times.data(), index));
    const SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, placed, hit);
    const SurfaceGeometry geometry = point.geometry();
    const Boundary boundary(scene.materials, point.appearance().material, geometry.is_front_to(ray.direction),
                            queue.interiors[index], point.is_voxel());
    LayeredSurface surface(scene, point, geometry, -ray.direction / speed);
    flatten_to_pane(surface.inputs, scene.panes);

    const float distance = (hit.t - ray.t_min) * speed;
    Vec3 share = boundary.transmittance(false, distance) * surface.bsdf(*albedo_tables).straight_through();
    if (boundary.solid(false) != kNone)
      share *= uncollided_share(scene.materials[boundary.solid(false)], distance);
    queue.shadows.lights[index].radiance *= share;
    queue.interiors[index] = boundary.interior(true);
    queue.shadows.rays[index] = beyond_pane(ray, hit.t, geometry);
    return share != Vec3(0.0f);
  }
};

}  // namespace glimmer::kernels
