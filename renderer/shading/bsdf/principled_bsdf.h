// The principled material's scattering: a mix of metal, glass, and a diffuse base under a dielectric coat,
// all on one distribution of microfacets. Directions point away from the surface, in a frame whose +z is on
// the viewer's side.
#pragma once

#include "glimmer/shading/bsdf/albedo_tables.h"
#include "glimmer/shading/bsdf/fresnel.h"
#include "glimmer/shading/bsdf/ggx.h"

namespace glimmer {

/// MaterialParameters at one point, with the textures applied.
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
};

struct BsdfValue {
  Vec3 value{0.0f};  ///< Includes the cosine of the incoming direction.
  float pdf = 0.0f;
};

struct BsdfSample {
  Vec3 direction{0.0f};
  Vec3 weight{0.0f};  ///< value / pdf. Zero if the path ends here.
  float pdf = 0.0f;   ///< Zero for a mirror direction, which light sampling cannot find.
  float eta = 1.0f;   ///< Of the refraction, if there was one.
};

/// Scattering toward one direction, `wo`. A white material neither gains nor loses energy: the base gets what
/// the coat leaves, and metal and glass are scaled up by what single scattering misses (Turquin 2019).
class PrincipledBsdf {
 public:
  GLIMMER_HD PrincipledBsdf(const BsdfInputs& inputs, Vec3 wo, const AlbedoTables& tables)
      : wo_(wo.x, wo.y, max(wo.z, 1e-6f)),
        ggx_{square(inputs.roughness)},
        base_color_(inputs.base_color),
        ior_(inputs.ior),
        translucency_(inputs.diffuse_transmission),
        thin_walled_(inputs.thin_walled) {
    const float opaque = (1.0f - inputs.metallic) * (1.0f - inputs.transmission);
    metal_ = Vec3(inputs.metallic);
    glass_ = (1.0f - inputs.metallic) * inputs.transmission;
    coat_ = ior_ > 1.0f ? opaque * inputs.specular : 0.0f;
    // Rough refraction has no density where the index does not change.
    const float glass_ior = max(ior_, 1.001f);
    eta_ = inputs.from_inside && !thin_walled_ ? 1.0f / glass_ior : glass_ior;

    const float coat_albedo = coat_ > 0.0f ? coat_ * coat_reflectance(inputs, tables) : 0.0f;
    diffuse_ = max(opaque - coat_albedo, 0.0f);
    const float facet_albedo =
        inputs.metallic * average(fresnel_schlick(wo_.z, base_color_)) + glass_ + coat_albedo;
    const float diffuse_albedo = diffuse_ * average(base_color_);
    facet_chance_ = diffuse_albedo > 0.0f ? facet_albedo / (facet_albedo + diffuse_albedo) : 1.0f;
    if (!ggx_.is_smooth()) restore_multiple_scattering(inputs, tables);
  }

  /// Whether it scatters only into mirror directions, so that sampling a light is of no use.
  GLIMMER_HD bool is_mirror() const { return ggx_.is_smooth() && facet_chance_ == 1.0f; }

  /// Whether light from behind the surface can reach `wo`.
  GLIMMER_HD bool lets_light_through() const { return glass_ > 0.0f || translucency_ > 0.0f; }

  /// Leaves out the mirror directions.
  GLIMMER_HD BsdfValue evaluate(Vec3 wi) const {
    const float diffuse_pdf = (wi.z > 0.0f ? 1.0f - translucency_ : translucency_) * std::abs(wi.z) / kPi;
    BsdfValue result{base_color_ * (diffuse_ * diffuse_pdf), (1.0f - facet_chance_) * diffuse_pdf};
    if (ggx_.is_smooth() || facet_chance_ == 0.0f || wi.z == 0.0f) return result;
    const BsdfValue facets = evaluate_facets(wi);
    return {result.value + facets.value, result.pdf + facet_chance_ * facets.pdf};
  }

  GLIMMER_HD BsdfSample sample(float u_lobe, Vec2 u) const {
    if (u_lobe >= facet_chance_) {
      const bool passes = u_lobe - facet_chance_ < translucency_ * (1.0f - facet_chance_);
      return weigh(sample_cosine_hemisphere(u) * Vec3(1.0f, 1.0f, passes ? -1.0f : 1.0f));
    }
    const Vec3 facet = ggx_.is_smooth() ? Vec3(0, 0, 1) : ggx_.sample_visible(wo_, u);
    const FacetResponse response = respond(dot(wo_, facet));
    const bool passes = u_lobe < response.pass_chance * facet_chance_;
    const Vec3 wi = passes ? pass_through(facet) : reflect_about(wo_, facet);
    if (passes ? wi.z >= 0.0f : wi.z <= 0.0f) return {};

    BsdfSample result{wi};
    if (ggx_.is_smooth()) {
      const float chance = facet_chance_ * (passes ? response.pass_chance : 1.0f - response.pass_chance);
      result.weight = (passes ? response.passed : response.reflected) / chance;
    } else {
      result = weigh(wi);
    }
    if (passes && !thin_walled_) result.eta = eta_;
    return result;
  }

 private:
  struct FacetResponse {
    Vec3 reflected;
    Vec3 passed;
    float pass_chance;
  };

  GLIMMER_HD float coat_reflectance(const BsdfInputs& inputs, const AlbedoTables& tables) const {
    if (ggx_.is_smooth()) return fresnel_dielectric(wo_.z, ior_);
    // Never zero, or a coat too faint for the table would not be sampled at all.
    return max(AlbedoTables::look_up(tables.coat, wo_.z, inputs.roughness, ior_), 1e-6f);
  }

  GLIMMER_HD void restore_multiple_scattering(const BsdfInputs& inputs, const AlbedoTables& tables) {
    if (inputs.metallic == 0.0f && glass_ == 0.0f) return;
    const float mirror = AlbedoTables::look_up(tables.mirror, wo_.z, inputs.roughness);
    metal_ *= 1.0f + base_color_ * (1.0f / mirror - 1.0f);  // Each further bounce is tinted again.
    if (glass_ == 0.0f) return;
    const AlbedoTables::Volume& solid = inputs.from_inside ? tables.glass_leaving : tables.glass_entering;
    glass_ /= thin_walled_ ? mirror : AlbedoTables::look_up(solid, wo_.z, inputs.roughness, ior_);
  }

  /// What one facet does to light that leaves it at this cosine.
  GLIMMER_HD FacetResponse respond(float cosine) const {
    Vec3 reflected = metal_ * fresnel_schlick(cosine, base_color_);
    if (coat_ > 0.0f) reflected += coat_ * fresnel_dielectric(cosine, ior_);
    if (glass_ == 0.0f) return {reflected, Vec3(0.0f), 0.0f};

    const float fresnel = fresnel_dielectric(cosine, eta_);
    reflected += glass_ * fresnel;
    const Vec3 passed = base_color_ * (glass_ * (1.0f - fresnel));
    const float pass_chance =
        sum(passed) > 0.0f ? min(sum(passed) / sum(passed + reflected), kBelowOne) : 0.0f;
    // Radiance spreads over a wider cone on the side of lower index.
    return {reflected, thin_walled_ ? passed : passed / square(eta_), pass_chance};
  }

  /// A thin wall bends nothing: it passes the mirror image of what it reflects.
  GLIMMER_HD Vec3 pass_through(Vec3 facet) const {
    return thin_walled_ ? reflect_about(wo_, facet) * Vec3(1, 1, -1) : refract_through(wo_, facet, eta_);
  }

  GLIMMER_HD BsdfValue evaluate_facets(Vec3 wi) const {
    const bool passes = wi.z < 0.0f;
    if (passes && glass_ == 0.0f) return {};
    const bool refracts = passes && !thin_walled_;
    const Vec3 halfway = wo_ + (refracts ? eta_ * wi : Vec3(wi.x, wi.y, std::abs(wi.z)));
    const Vec3 facet = facing(normalize_or(halfway, {0, 0, 1}), {0, 0, 1});
    const float cos_o = dot(wo_, facet);
    const float cos_i = dot(wi, facet);
    if (cos_o <= 0.0f || (refracts && cos_i >= 0.0f)) return {};

    const float jacobian = refracts ? -cos_o * cos_i * square(eta_) / length_squared(halfway) : 0.25f;
    const float density = ggx_.visible_density(wo_, facet) * jacobian;
    const FacetResponse response = respond(cos_o);
    return {(passes ? response.passed : response.reflected) * (density * ggx_.unshadowed(wo_, wi)),
            density * (passes ? response.pass_chance : 1.0f - response.pass_chance)};
  }

  GLIMMER_HD BsdfSample weigh(Vec3 wi) const {
    const BsdfValue found = evaluate(wi);
    if (found.pdf < 1e-20f) return {};
    return {wi, found.value / found.pdf, found.pdf};
  }

  Vec3 wo_;
  Ggx ggx_;
  Vec3 base_color_;
  float ior_;
  float translucency_;
  bool thin_walled_;
  float eta_;  ///< Of the glass, as seen from wo.

  // The weights of the four parts.
  Vec3 metal_;
  float glass_;
  float coat_;
  float diffuse_;
  float facet_chance_;  ///< Of sampling the microfacets rather than the diffuse base.
};

}  // namespace glimmer
