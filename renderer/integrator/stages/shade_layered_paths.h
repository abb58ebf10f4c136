#pragma once

#include "glimmer/integrator/stages/path_shader.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/surface_layers.h"

namespace glimmer::kernels {

/// Shades the hits that ShadePaths left: those on any other material, and those within a solid.
struct ShadeLayeredPaths : PathShader {
  static constexpr int kResidentBlocks = 3;

  std::span<const uint32_t> indices;
  std::span<Interior> interiors;  ///< By path, and valid only for those that are in a solid.

  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t index = indices[item];
    Path path = paths.get(index);
    const Hit hit = hits[index];
    const SurfacePoint point = SurfacePoint::at_hit(scene, path.ray, hit_instances[index], hit);
    const SurfaceGeometry geometry = point.geometry();
    const Boundary boundary(scene.materials, point.appearance().material, is_front(path, geometry),
                            path.tag.is_in_solid ? interiors[path.tag.path] : Interior());
    path.weight.throughput *= boundary.transmittance(false, hit.t);
    gather_emission(path, point, geometry);

    if (scene.materials[point.appearance().material].unlit) {
      return gather(path, {SurfaceMaterial(scene, point).base_color(), 0.0f});
    }
    if (is_last_bounce()) return;
    if (boundary.is_submerged()) return go_straight_on(path, geometry, boundary);
    shade(path, point, geometry, boundary);
  }

  GLIMMER_HD static bool is_front(const Path& path, const SurfaceGeometry& geometry) {
    return dot(geometry.normal, path.ray.direction) < 0.0f;
  }

  GLIMMER_HD void go_straight_on(Path path, const SurfaceGeometry& geometry, const Boundary& boundary) const {
    path.ray.origin = geometry.clear_point(path.ray.direction);
    path.weight.pdf = 0.0f;  // The surface stops shadow rays, so light sampling finds nothing beyond it.
    queue_path(path, boundary.interior(true));
  }

  GLIMMER_HD void shade(Path path, const SurfacePoint& point, const SurfaceGeometry& geometry,
                        const Boundary& boundary) const {
    const SurfaceMaterial material(scene, point);
    const SurfaceLayers layers(scene, point);
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    const Vec3 wo = -path.ray.direction;
    PathVertex vertex(point, geometry, material.shading_normal(geometry), wo);

    BsdfInputs inputs = material.plain_inputs();
    layers.add_to(inputs);
    inputs.from_inside = !is_front(path, geometry);
    set_iors(inputs, path, scene.materials[point.appearance().material], boundary.outside(), sampler);
    if (const SurfaceLayers::Anisotropy anisotropy = layers.anisotropy(geometry);
        anisotropy.strength > 0.0f) {
      inputs.anisotropy = anisotropy.strength;
      vertex.align_frame(anisotropy.direction);
    }
    if (inputs.clearcoat > 0.0f) {
      inputs.clearcoat_normal =
          vertex.frame().to_local(vertex.usable_normal(material.clearcoat_normal(geometry), wo));
    }
    const PrincipledBsdf bsdf(inputs, vertex.frame().to_local(wo), *albedo_tables);

    if (auto connection = connect(path, vertex, bsdf, sampler)) {
      if (is_finite(connection->ray.t_max)) {  // A ray that leaves the scene was in no closed solid.
        connection->gain *= boundary.transmittance(connection->passes, length(connection->ray.direction));
      }
      queue_shadow_ray(path, *connection);
    }
    if (const auto next = scatter(path, vertex, bsdf, sampler))
      queue_path(next->path, boundary.interior(next->passes));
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
    if (!path.tag.has_wavelength) path.weight.throughput *= wavelength_color(wavelength);
    path.tag.has_wavelength = true;
  }

  GLIMMER_HD void queue_path(Path path, const Interior& interior) const {
    path.tag.is_in_solid = interior.medium() != kNone;
    if (path.tag.is_in_solid) interiors[path.tag.path] = interior;
    next_paths.push(path);
  }
};

}  // namespace glimmer::kernels
