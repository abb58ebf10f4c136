// What goes into and comes out of the lobes. Directions point away from the surface, in a frame whose +z is
// on the viewer's side and whose +x is the direction of anisotropy.
#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// MaterialParameters at one point, with the textures applied. Each lobe tests these for whether it has work
/// to do, so a kernel that leaves a feature at its default compiles without that feature's code.
struct BsdfInputs {
  Vec3 base_color{1.0f};
  float metallic = 0.0f;
  float roughness = 0.0f;
  float specular = 1.0f;
  float ior = 1.5f;
  float transmission = 0.0f;
  float diffuse_transmission = 0.0f;
  bool thin_walled = false;
  bool from_inside = false;
  float outside_ior = 1.0f;
  Vec3 specular_color{1.0f};
  Vec3 diffuse_transmission_color{1.0f};
  float anisotropy = 0.0f;
  bool complex_ior = false;
  Vec3 conductor_eta{1.0f};
  Vec3 conductor_k{0.0f};
  float iridescence = 0.0f;
  float film_ior = 1.3f;
  float film_thickness = 0.0f;
  Vec3 sheen_color{0.0f};
  float sheen_roughness = 0.0f;
  float clearcoat = 0.0f;
  float clearcoat_roughness = 0.0f;
  Vec3 clearcoat_normal{0.0f, 0.0f, 1.0f};

  /// The higher index over the lower. Never 1, at which rough refraction has no density.
  GLIMMER_HD float ior_contrast() const { return max(max(ior / outside_ior, outside_ior / ior), 1.001f); }

  /// The index beyond the surface over that on the viewer's side.
  GLIMMER_HD float eta() const {
    const bool from_denser = !thin_walled && from_inside == (ior >= outside_ior);
    return from_denser ? 1.0f / ior_contrast() : ior_contrast();
  }

  /// The share of the surface that is neither metal nor glass.
  GLIMMER_HD float opaque_share() const { return (1.0f - metallic) * (1.0f - transmission); }
  GLIMMER_HD bool has_glass() const { return transmission > 0.0f && metallic < 1.0f; }
};

struct BsdfValue {
  Vec3 value{0.0f};  ///< Includes the cosine of the incoming direction.
  float pdf = 0.0f;
  float diffuse_pdf = 0.0f;  ///< The part of `pdf` that comes from the diffuse lobe and the sheen.
};

/// A direction that one lobe proposes.
struct LobeSample {
  Vec3 direction{0.0f};  ///< Zero if there is none.
  bool passes = false;   ///< To the far side of the surface.
  bool is_mirror = false;
  Vec3 mirror_weight{0.0f};  ///< Stands in for value / pdf, which a mirror direction does not have.
  bool is_diffuse = false;
};

struct BsdfSample {
  Vec3 direction{0.0f};
  Vec3 weight{0.0f};  ///< value / pdf. Zero if the path ends here.
  float pdf = 0.0f;   ///< Zero for a mirror direction, which light sampling cannot find.
  float eta = 1.0f;   ///< Of the refraction, if there was one.
  bool passes = false;
  bool is_diffuse = false;   ///< The diffuse lobe or the sheen gave the direction.
  float diffuse_pdf = 0.0f;  ///< As BsdfValue's.
};

}  // namespace glimmer
