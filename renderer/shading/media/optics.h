// What a material's medium does to light.
#pragma once

#include "glimmer/scene/material_parameters.h"

namespace glimmer {

/// For each unit of length, where a grid's value is 1 or there is no grid.
GLIMMER_HD Vec3 extinction(const MaterialParameters& material) {
  return material.medium_density * material.medium_extinction;
}

/// The share of light that goes `distance` through an even medium without a collision.
GLIMMER_HD Vec3 uncollided_share(const MaterialParameters& material, float distance) {
  return exp(-distance * extinction(material));
}

/// The same for the absorption of a solid that has an inner colour (Beer-Lambert).
GLIMMER_HD Vec3 unabsorbed_share(const MaterialParameters& solid, float distance) {
  if (!solid.absorbs()) return Vec3(1.0f);
  return exp(log(max(solid.attenuation_color, Vec3(1e-30f))) * (distance / solid.attenuation_distance));
}

/// What becomes of a path that collides.
struct Collision {
  Vec3 albedo;
  Vec3 emission;  ///< A medium glows by the share that it absorbs (Kirchhoff's law).

  GLIMMER_HD explicit Collision(const MaterialParameters& material, Vec3 albedo_tint = Vec3(1.0f),
                                Vec3 emission_tint = Vec3(1.0f))
      : albedo(min(material.medium_albedo * albedo_tint, Vec3(1.0f))),
        emission((1.0f - albedo) * material.medium_emission_strength * material.medium_emission_color *
                 emission_tint) {}
};

}  // namespace glimmer
