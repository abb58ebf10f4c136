#pragma once

#include "glimmer/math/hash.h"
#include "glimmer/shading/bsdf/albedo_tables.h"
#include "glimmer/shading/bsdf/bsdf_inputs.h"
#include "glimmer/shading/bsdf/fresnel.h"
#include "glimmer/shading/bsdf/ggx.h"

namespace glimmer {

/// How much light leaves after meeting one microfacet, for each kind of microfacet. Every microfacet of the
/// material is a weighted sum of these kinds, so its albedo is the same sum.
struct MicrofacetAlbedos {
  float mirror = 0.0f;     ///< Microfacets that reflect everything.
  float coat = 0.0f;       ///< Dielectric microfacets, reflection only.
  float glass = 0.0f;      ///< Dielectric microfacets, reflection and refraction.
  float refractor = 0.0f;  ///< Microfacets that refract whenever they can.
  float cosine = 0.0f;     ///< As `mirror`, but weighted by the cosine at which the microfacet is seen.

  GLIMMER_HD float mean_cosine() const { return saturate(cosine / mirror); }

  GLIMMER_HD void add_reflection(const Ggx& ggx, Vec3 wo, Vec3 microfacet, float ior, float weight) {
    const float reflected = weight * escaping_reflection(ggx, wo, microfacet);
    mirror += reflected;
    coat += reflected * fresnel_dielectric(dot(wo, microfacet), ior);
    cosine += reflected * dot(wo, microfacet);
  }

  GLIMMER_HD void add_refraction(const Ggx& ggx, Vec3 wo, Vec3 microfacet, float eta, float weight) {
    const float fresnel = fresnel_dielectric(dot(wo, microfacet), eta);
    const Vec3 bent = refract_through(wo, microfacet, eta);
    const float reflected = weight * escaping_reflection(ggx, wo, microfacet);
    const float passed = bent.z < 0.0f ? weight * ggx.conditional_G(wo, bent) : 0.0f;
    glass += fresnel * reflected + (1.0f - fresnel) * passed;
    refractor += fresnel < 1.0f ? passed : reflected;
  }

 private:
  GLIMMER_HD static float escaping_reflection(const Ggx& ggx, Vec3 wo, Vec3 microfacet) {
    const Vec3 mirrored = reflect_about(wo, microfacet);
    return mirrored.z > 0.0f ? ggx.conditional_G(wo, mirrored) : 0.0f;
  }
};

/// Anisotropy would need tables of five dimensions, so its albedos are integrated on the spot, over a
/// Fibonacci lattice. The lattice is shifted at random, so that its error is noise rather than a pattern.
GLIMMER_HD MicrofacetAlbedos integrate_albedos(const BsdfInputs& inputs, const Ggx& ggx, Vec3 wo) {
  constexpr uint32_t kPoints = 34;
  const Vec2 step(1.0f / kPoints, 21.0f / kPoints);
  const Vec2 shift = Random(hash(0u, wo)).uniform2();
  MicrofacetAlbedos albedos;
  for (uint32_t point = 0; point < kPoints; ++point) {
    const Vec3 microfacet = ggx.sample_visible(wo, fract(shift + static_cast<float>(point) * step));
    albedos.add_reflection(ggx, wo, microfacet, inputs.ior_contrast(), 1.0f / kPoints);
    if (inputs.has_glass()) albedos.add_refraction(ggx, wo, microfacet, inputs.eta(), 1.0f / kPoints);
  }
  return albedos;
}

/// Reads only the tables that this material needs; the other albedos are given as 1.
GLIMMER_HD MicrofacetAlbedos look_up_albedos(const BsdfInputs& inputs, float cosine,
                                             const AlbedoTables& tables) {
  const auto read = [&](const AlbedoTables::Volume& volume) {
    return AlbedoTables::look_up(volume, cosine, inputs.roughness, inputs.ior_contrast());
  };
  const bool is_tinted = inputs.specular_color != Vec3(1.0f) || inputs.iridescence > 0.0f;
  MicrofacetAlbedos albedos{1.0f, 1.0f, 1.0f, 1.0f, 1.0f};
  if (inputs.metallic > 0.0f || inputs.has_glass() || is_tinted) {
    albedos.mirror = AlbedoTables::look_up(tables.mirror, cosine, inputs.roughness);
  }
  if (inputs.iridescence > 0.0f) {
    albedos.cosine = AlbedoTables::look_up(tables.mirror_cosine, cosine, inputs.roughness);
  }
  if (inputs.opaque_share() > 0.0f && inputs.specular > 0.0f) albedos.coat = read(tables.coat);
  if (inputs.has_glass() && !inputs.thin_walled) {
    const AlbedoTables::Refraction& side = inputs.eta() > 1.0f ? tables.entering : tables.leaving;
    albedos.glass = read(side.glass);
    if (is_tinted || inputs.specular < 1.0f) albedos.refractor = read(side.refractor);
  }
  return albedos;
}

GLIMMER_HD MicrofacetAlbedos microfacet_albedos(const BsdfInputs& inputs, const Ggx& ggx, Vec3 wo,
                                                const AlbedoTables& tables) {
  if (ggx.is_smooth()) return {1.0f, fresnel_dielectric(wo.z, inputs.ior_contrast()), 1.0f, 1.0f, wo.z};
  return inputs.anisotropy > 0.0f ? integrate_albedos(inputs, ggx, wo)
                                  : look_up_albedos(inputs, wo.z, tables);
}

}  // namespace glimmer
