#pragma once

#include "glimmer/integrator/stages/path_shader.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/layered_surface.h"
#include "glimmer/shading/panes.h"

namespace glimmer::kernels {

/// Shades the hits that ShadePaths left: those on any other material, those within a solid, and all of a
/// general scene's.
struct ShadeLayeredPaths : PathShader {
  static constexpr int kResidentBlocks = 3;
  static constexpr bool kIsHot = true;

  std::span<const uint32_t> indices;
  std::span<Interior> interiors;  ///< By path, and valid only for those that are in a solid.

  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t index = indices[item];
    Path path = paths.get(index);
    const Hit hit = hits[index];
    const Instance placed = scene.instance_at(hit_instances[index], moment(path));
    const SurfacePoint point = SurfacePoint::at_hit(scene, path.ray, hit_instances[index], placed, hit);
    const SurfaceGeometry geometry = point.geometry();
    const Boundary boundary(
        scene.materials, point.appearance().material, geometry.is_front_to(path.ray.direction),
        path.tag.has(PathFlag::InSolid) ? interiors[path.tag.path] : Interior(), point.is_voxel());
    path.weight.throughput *= boundary.transmittance(false, hit.t - path.ray.t_min);
    gather_emission(path, point, geometry);

    if (scene.materials[point.appearance().material].unlit) {
      return gather(path, {SurfaceMaterial(scene, point).base_color(), 0.0f});
    }
    const bool is_clear = scene.materials[point.appearance().material].transmission > 0.0f;
    if (is_clear ? bounce == limits.total : is_spent(path)) return;
    if (is_clear && path.tag.clear_bounces < UINT8_MAX) ++path.tag.clear_bounces;
    path.tag.reenters_emitter = false;
    if (boundary.is_submerged() && !acts_as_pane(path, point))
      return go_straight_on(path, geometry, boundary);
    shade(path, hit.t, point, geometry, boundary);
  }

  /// What the camera sees through glass is always bent as it should be.
  GLIMMER_HD bool acts_as_pane(const Path& path, const SurfacePoint& point) const {
    return path.tag.type >= PathType::Direct &&
           is_pane(scene.materials[point.appearance().material], settings.solid_panes);
  }

  GLIMMER_HD void go_straight_on(Path path, const SurfaceGeometry& geometry, const Boundary& boundary) const {
    // No roulette ends it here, and a medium cannot weigh the colours of a path that has none left.
    if (path.weight.throughput == Vec3(0.0f)) return;
    path.ray = {.origin = geometry.clear_point(path.ray.direction), .direction = path.ray.direction};
    path.weight.pdf = 0.0f;  // The surface stops shadow rays, so light sampling finds nothing beyond it.
    queue_path(path, boundary.interior(true));
  }

  GLIMMER_HD void shade(Path path, float t, const SurfacePoint& point, const SurfaceGeometry& geometry,
                        const Boundary& boundary) const {
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    const bool at_pane = acts_as_pane(path, point);
    LayeredSurface surface(scene, point, geometry, -path.ray.direction);
    if (at_pane) {
      flatten_to_pane(surface.inputs);
    } else {
      set_iors(surface.inputs, path, scene.materials[point.appearance().material], boundary.outside(),
               sampler);
    }
    const PrincipledBsdf bsdf = surface.bsdf(*albedo_tables);

    if (auto connection = connect<true>(path, moment(path), surface.vertex, bsdf, sampler)) {
      if (!shadow_solids.empty()) {
        shadow_solids[path.tag.path] = boundary.solid(connection->passes);
      } else if (is_finite(connection->ray.t_max)) {  // A ray that leaves the scene was in no closed solid.
        connection->gain *= boundary.transmittance(connection->passes, length(connection->ray.direction));
      }
      queue_shadow_ray(path, *connection);
    }
    if (auto next = scatter(path, point.appearance().emitter != kNone, surface.vertex, bsdf, sampler)) {
      if (at_pane && next->passes && next->is_sharp)
        carry_on(path, beyond_pane(path.ray, t, geometry), next->path);
      queue_path(next->path, boundary.interior(next->passes));
    }
  }

  /// Past a pane, a path still competes with the shadow ray from the surface that it last scattered at.
  GLIMMER_HD static void carry_on(const Path& before, const Ray& rest, Path& after) {
    after = {rest, {after.weight.throughput, before.weight.pdf}, before.tag};
  }

  /// At its first surface with dispersion on either side, a path narrows to one wavelength for good.
  GLIMMER_HD static void set_iors(BsdfInputs& inputs, Path& path, const MaterialParameters& surface,
                                  const MaterialParameters* outside, const SobolSampler& sampler) {
    const float dispersion = surface.is_solid() ? surface.dispersion : 0.0f;
    const float outside_dispersion = outside ? outside->dispersion : 0.0f;
    if (outside) inputs.outside_ior = outside->ior;
    if (dispersion == 0.0f && outside_dispersion == 0.0f) return;

    const float wavelength = sample_wavelength(sampler.get1(kWavelengthDimension));
    inputs.ior = dispersed_ior(inputs.ior, dispersion, wavelength);
    inputs.outside_ior = dispersed_ior(inputs.outside_ior, outside_dispersion, wavelength);
    if (!path.tag.has(PathFlag::HasWavelength)) path.weight.throughput *= wavelength_color(wavelength);
    path.tag.set(PathFlag::HasWavelength);
  }

  GLIMMER_HD void queue_path(Path path, const Interior& interior) const {
    path.tag.set(PathFlag::InSolid, interior.medium() != kNone);
    if (path.tag.has(PathFlag::InSolid)) interiors[path.tag.path] = interior;
    next_paths.push(path);
  }
};

}  // namespace glimmer::kernels
