#pragma once

#include "glimmer/integrator/stages/path_shader.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/layered_surface.h"
#include "glimmer/shading/panes.h"

namespace glimmer::kernels {

/// The steps at a surface of any material, in or out of solids. Camera paths and photons share them.
struct LayeredShader : PathShader {
  std::span<Interior> interiors;  ///< By path, and valid only for those that are in a solid.

  GLIMMER_HD Boundary boundary_at(const Path& path, const SurfacePoint& point,
                                  const SurfaceGeometry& geometry) const {
    return {scene.materials, point.appearance().material, geometry.is_front_to(path.ray.direction),
            path.tag.has(PathFlag::InSolid) ? interiors[path.tag.path] : Interior(), point.is_voxel()};
  }

  /// What the camera sees through glass is always bent as it should be.
  GLIMMER_HD bool acts_as_pane(const Path& path, uint32_t instance) const {
    return path.tag.type >= PathType::Direct && scene.panes.contains(instance);
  }

  /// Photons pass by what casts no shadow, and they go on through a pane, so they cannot also end on it.
  GLIMMER_HD CausticRole role_at(uint32_t instance, const BsdfInputs& inputs) const {
    const CausticRole role = caustics.role(scene.materials[scene.appearances[instance].material], inputs);
    if (role == CausticRole::None || !scene.visibility(instance).casts_shadows) return CausticRole::None;
    return role == CausticRole::Receiver && scene.panes.contains(instance) ? CausticRole::None : role;
  }

  /// At its first surface with dispersion on either side, a path narrows to one wavelength for good.
  GLIMMER_HD void set_up_glass(BsdfInputs& inputs, Path& path, uint32_t instance, const Boundary& boundary,
                               const SobolSampler& sampler) const {
    if (acts_as_pane(path, instance)) return flatten_to_pane(inputs, scene.panes);
    const MaterialParameters& surface = scene.materials[scene.appearances[instance].material];
    const MaterialParameters* outside = boundary.outside();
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

  /// Dims the light of a shadow ray by the solid that it starts in, or leaves that to the stage for media.
  GLIMMER_HD void pass_through_solid(uint32_t path, const Boundary& boundary, bool beyond, const Ray& shadow,
                                     Vec3& light) const {
    if (!shadow_solids.empty()) {
      shadow_solids[path] = boundary.solid(beyond);
    } else if (is_finite(shadow.t_max)) {  // A ray that leaves the scene was in no closed solid.
      light *= boundary.transmittance(beyond, length(shadow.direction));
    }
  }

  GLIMMER_HD void go_straight_on(Path path, const SurfaceGeometry& geometry, const Boundary& boundary) const {
    // No roulette ends it here, and a medium cannot weigh the colours of a path that has none left.
    if (path.weight.throughput == Vec3(0.0f)) return;
    path.ray = {.origin = geometry.clear_point(path.ray.direction), .direction = path.ray.direction};
    path.tag.set(PathFlag::LeavesHalo, false);
    path.weight.pdf = 0.0f;  // The surface stops shadow rays, so light sampling finds nothing beyond it.
    queue_path(path, boundary.interior(true));
  }

  GLIMMER_HD void queue_path(Path path, const Interior& interior) const {
    path.tag.set(PathFlag::InSolid, interior.medium() != kNone);
    if (path.tag.has(PathFlag::InSolid)) interiors[path.tag.path] = interior;
    next_paths.push(path);
  }
};

}  // namespace glimmer::kernels
