#pragma once

#include "glimmer/shading/surface_material.h"

namespace glimmer {

/// What the albedo and normal passes show of a surface that a ray has met.
struct SurfaceLook {
  BsdfInputs inputs;
  Vec3 normal;  ///< On the side that the ray came from.
  Vec3 albedo;  ///< Head on.

  GLIMMER_HD SurfaceLook(const MaterialParameters& parameters, const SurfaceMaterial& material,
                         const SurfaceGeometry& geometry, Vec3 direction)
      : inputs(material.plain_inputs()) {
    inputs.transmission = parameters.transmission;
    inputs.thin_walled = parameters.thin_walled;
    inputs.from_inside = dot(geometry.normal, direction) > 0.0f;
    normal = material.shading_normal(geometry) * (inputs.from_inside ? -1.0f : 1.0f);
    const float coat =
        (1.0f - inputs.metallic) * inputs.specular * square((inputs.ior - 1.0f) / (inputs.ior + 1.0f));
    albedo = parameters.unlit ? inputs.base_color : coat + (1.0f - coat) * inputs.base_color;
  }
};

}  // namespace glimmer
