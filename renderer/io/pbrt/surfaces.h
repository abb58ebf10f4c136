#pragma once

#include "glimmer/io/pbrt/textures.h"

namespace glimmer::pbrt {

/// A principled material whose textured parameters are still patterns, so that two can be mixed.
struct Surface {
  explicit Surface(const MaterialParameters& plain);

  MaterialParameters parameters;  ///< The patterns below replace its members of the same names.
  Pattern base_color;
  Pattern roughness;
  Pattern metallic;
  Pattern transmission;
  Pattern opacity;
  Pattern clearcoat_roughness;
  Pattern diffuse_transmission_color;
  Pattern normals;
  Pattern heights;
};

/// The kind of a Material or MakeNamedMaterial statement, such as "diffuse".
std::string kind_of_material(const Statement& material);

/// For any kind but "mix".
Surface to_surface(const Statement& material, const Textures& textures, Import& import);

/// One surface that comes close to `amount` of `second` and the rest of `first`.
Surface mix_surfaces(Surface first, Surface second, const Pattern& amount);

}  // namespace glimmer::pbrt
