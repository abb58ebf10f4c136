#pragma once

#include "glimmer/integrator/stages/layered_shader.h"

namespace glimmer::kernels {

/// Shades the hits that the plain kernels leave: those on any other material, those within a solid, and all
/// of a general scene's.
struct ShadeLayeredPaths : LayeredShader {
  static constexpr int kResidentBlocks = 3;
  static constexpr bool kIsHot = true;

  std::span<const uint32_t> indices;

  bool needs_rare_code() const { return scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t index = indices[item];
    Path path = paths.get(index);
    const Hit hit = hits[index];
    const Instance placed = scene.instance_at(hit_instances[index], moment(path));
    SurfacePoint point = SurfacePoint::at_hit(scene, path.ray, hit_instances[index], placed, hit);
    const SurfaceGeometry geometry = point.geometry();
    filter_textures(point, geometry, scene, cones, path.ray, hit.t, path.weight.pdf);
    const Boundary boundary = boundary_at(path, point, geometry);
    path.weight.throughput *= boundary.transmittance(false, hit.t - path.ray.t_min);
    gather_emission(path, point, geometry);

    if (scene.materials[point.appearance().material].unlit) {
      return gather(path, {SurfaceMaterial(scene, point).base_color(), 0.0f});
    }
    const bool is_clear = scene.materials[point.appearance().material].transmission > 0.0f;
    if (is_clear ? bounce == limits.total : is_spent(path)) return;
    if (is_clear) path.tag.count_clear_bounce();
    path.tag.reenters_emitter = false;
    if (boundary.is_submerged() && !acts_as_pane(path, hit_instances[index]))
      return go_straight_on(path, geometry, boundary);
    shade(path, hit_instances[index], hit.t, point, geometry, boundary);
  }

  GLIMMER_HD void shade(Path path, uint32_t instance, float t, const SurfacePoint& point,
                        const SurfaceGeometry& geometry, const Boundary& boundary) const {
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    const bool at_pane = acts_as_pane(path, instance);
    LayeredSurface surface(scene, point, geometry, -path.ray.direction);
    const CausticRole role = role_at(instance, surface.inputs);
    set_up_glass(surface.inputs, path, instance, boundary, sampler);
    const PrincipledBsdf bsdf = surface.bsdf(*albedo_tables);
    const LocalGuide guide = guide_at(path, surface.vertex, bsdf);
    const Scatterer at{surface.vertex, bsdf, role, guide};

    if (auto connection = connect<true>(path, moment(path), at, sampler)) {
      pass_through_solid(path.tag.path, boundary, connection->passes, connection->ray, connection->gain);
      queue_shadow_ray(path, *connection);
    }
    if (auto next = scatter(path, point.appearance().emitter != kNone, at, sampler)) {
      if (at_pane && next->passes && next->is_sharp)
        carry_on(path, beyond_pane(path.ray, t, geometry), next->path);
      queue_path(next->path, boundary.interior(next->passes));
    }
  }

  /// Past a pane, a path still competes with the shadow ray from the surface that it last scattered at.
  GLIMMER_HD static void carry_on(const Path& before, const Ray& rest, Path& after) {
    after = {rest, {after.weight.throughput, before.weight.pdf}, before.tag};
  }
};

}  // namespace glimmer::kernels
