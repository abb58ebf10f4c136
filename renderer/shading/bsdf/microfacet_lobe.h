#pragma once

#include "glimmer/shading/bsdf/conductor_microfacet.h"
#include "glimmer/shading/bsdf/dielectric_microfacet.h"

namespace glimmer {

/// Reflection and refraction by one distribution of microfacets, each part metal and part dielectric.
class MicrofacetLobe {
 public:
  GLIMMER_HD MicrofacetLobe(const BsdfInputs& inputs, Vec3 wo, const AlbedoTables& tables)
      : MicrofacetLobe(inputs, wo, microfacet_albedos(inputs, distribution(inputs), wo, tables)) {}

  GLIMMER_HD float albedo() const { return metal_.albedo() + dielectric_.albedo(); }
  GLIMMER_HD float coat_albedo() const { return dielectric_.coat_albedo(); }
  GLIMMER_HD bool is_smooth() const { return ggx_.is_smooth(); }

  /// What a smooth surface lets through.
  GLIMMER_HD Vec3 passed() const { return is_smooth() ? respond(wo_.z).passed : Vec3(0.0f); }

  GLIMMER_HD BsdfValue evaluate(Vec3 wi) const {
    const bool passes = wi.z < 0.0f;
    if (is_smooth() || (passes && !dielectric_.has_glass())) return {};
    const float eta = dielectric_.eta();
    const bool refracts = passes && !thin_walled_;
    const Vec3 halfway = wo_ + (refracts ? eta * wi : Vec3(wi.x, wi.y, std::abs(wi.z)));
    const Vec3 microfacet = facing(normalize_or(halfway, {0, 0, 1}), {0, 0, 1});
    const float cos_o = dot(wo_, microfacet);
    const float cos_i = dot(wi, microfacet);
    if (cos_o <= 0.0f || (refracts && cos_i >= 0.0f)) return {};

    const float jacobian = refracts ? -cos_o * cos_i * square(eta) / length_squared(halfway) : 0.25f;
    const float density = ggx_.visible_D(wo_, microfacet) * jacobian;
    const Response response = respond(cos_o);
    return {response.weight(passes) * (density * ggx_.conditional_G(wo_, wi)),
            density * response.chance(passes)};
  }

  GLIMMER_HD LobeSample sample(float u_side, Vec2 u) const {
    const Vec3 microfacet = is_smooth() ? Vec3(0, 0, 1) : ggx_.sample_visible(wo_, u);
    const Response response =
        is_smooth() || dielectric_.has_glass() ? respond(dot(wo_, microfacet)) : Response{};
    const bool passes = dielectric_.has_glass() && u_side < response.pass_chance;
    const Vec3 wi = passes ? pass_through(microfacet) : reflect_about(wo_, microfacet);
    if (passes ? wi.z >= 0.0f : wi.z <= 0.0f) return {};
    return {wi, passes, is_smooth(), response.weight(passes) / response.chance(passes)};
  }

 private:
  /// What one microfacet does to light.
  struct Response {
    Vec3 reflected{0.0f};
    Vec3 passed{0.0f};
    float pass_chance = 0.0f;

    GLIMMER_HD Vec3 weight(bool passes) const { return passes ? passed : reflected; }
    GLIMMER_HD float chance(bool passes) const { return passes ? pass_chance : 1.0f - pass_chance; }
  };

  GLIMMER_HD MicrofacetLobe(const BsdfInputs& inputs, Vec3 wo, const MicrofacetAlbedos& albedos)
      : wo_(wo),
        ggx_(distribution(inputs)),
        thin_walled_(inputs.thin_walled),
        metal_(inputs, albedos),
        dielectric_(inputs, albedos) {}

  GLIMMER_HD static Ggx distribution(const BsdfInputs& inputs) {
    return Ggx::of(inputs.roughness, inputs.anisotropy);
  }

  GLIMMER_HD Response respond(float cosine) const {
    const DielectricMicrofacet::Response dielectric = dielectric_.respond(cosine);
    const Vec3 reflected = metal_.reflected(cosine) + dielectric.reflected;
    const float passed = sum(dielectric.passed);
    return {reflected, dielectric.passed,
            passed > 0.0f ? min(passed / (passed + sum(reflected)), kBelowOne) : 0.0f};
  }

  /// A thin wall bends nothing: it passes the mirror image of what it reflects.
  GLIMMER_HD Vec3 pass_through(Vec3 microfacet) const {
    return thin_walled_ ? reflect_about(wo_, microfacet) * Vec3(1, 1, -1)
                        : refract_through(wo_, microfacet, dielectric_.eta());
  }

  Vec3 wo_;
  Ggx ggx_;
  bool thin_walled_;
  ConductorMicrofacet metal_;
  DielectricMicrofacet dielectric_;
};

}  // namespace glimmer
