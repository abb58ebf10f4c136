#pragma once

#include "glimmer/shading/bsdf/microfacet_albedos.h"
#include "glimmer/shading/bsdf/thin_film.h"

namespace glimmer {

/// What the non-metal share of one microfacet does: part is a coat over the diffuse base, and part is glass.
///
/// Its reflectance is offset + gain * Fresnel. The specular factor, the specular colour and a film all fit
/// that form, and so the albedo of any mix of them follows from the MicrofacetAlbedos.
class DielectricMicrofacet {
 public:
  GLIMMER_HD DielectricMicrofacet(const BsdfInputs& inputs, const MicrofacetAlbedos& albedos)
      : color_(inputs.base_color),
        ior_(inputs.ior_contrast()),
        eta_(inputs.eta()),
        has_glass_(inputs.has_glass()),
        gain_(inputs.specular) {
    if (inputs.specular_color != Vec3(1.0f)) tint(inputs);
    if (inputs.iridescence > 0.0f && inputs.metallic < 1.0f) add_film(inputs, albedos.mean_cosine());
    if (inputs.specular > 0.0f || inputs.iridescence > 0.0f) {
      coat_ = inputs.opaque_share();
      // Never zero, or a coat too faint for the table would not be sampled at all.
      coat_albedo_ =
          coat_ * clamp(max_component(offset_ * albedos.mirror + gain_ * albedos.coat), 1e-6f, 1.0f);
    }
    albedo_ = coat_albedo_;
    if (!has_glass_) return;
    const float share = (1.0f - inputs.metallic) * inputs.transmission;
    albedo_ += share;
    // Scaled up by what single scattering misses (Turquin 2019).
    glass_ = share / (inputs.thin_walled ? Vec3(albedos.mirror) : solid_albedo(albedos));
  }

  /// Roughly, to choose among lobes by.
  GLIMMER_HD float albedo() const { return albedo_; }
  /// The light that the coat keeps from the diffuse base.
  GLIMMER_HD float coat_albedo() const { return coat_albedo_; }
  GLIMMER_HD bool has_glass() const { return has_glass_; }
  GLIMMER_HD float eta() const { return eta_; }

  struct Response {
    Vec3 reflected{0.0f};
    Vec3 passed{0.0f};
  };

  GLIMMER_HD Response respond(float cosine) const {
    Response response;
    if (coat_ > 0.0f) response.reflected = coat_ * adjusted(fresnel_dielectric(cosine, ior_));
    if (!has_glass_) return response;
    const float fresnel = fresnel_dielectric(cosine, eta_);
    const Vec3 reflectance = fresnel < 1.0f ? adjusted(fresnel) : Vec3(1.0f);
    return {response.reflected + glass_ * reflectance, color_ * glass_ * (1.0f - reflectance)};
  }

 private:
  GLIMMER_HD Vec3 adjusted(float fresnel) const {
    return min(max(offset_ + gain_ * fresnel, Vec3(0.0f)), Vec3(1.0f));
  }

  GLIMMER_HD float plain_head_on() const { return square((ior_ - 1.0f) / (ior_ + 1.0f)); }

  GLIMMER_HD Vec3 tinted_head_on(const BsdfInputs& inputs) const {
    return min(plain_head_on() * inputs.specular_color, Vec3(1.0f));
  }

  /// The colour applies head on and fades toward grazing.
  GLIMMER_HD void tint(const BsdfInputs& inputs) {
    gain_ *= (1.0f - tinted_head_on(inputs)) / (1.0f - plain_head_on());
    offset_ = inputs.specular - gain_;
  }

  GLIMMER_HD void add_film(const BsdfInputs& inputs, float cosine) {
    const bool is_within = inputs.from_inside && !inputs.thin_walled;
    const ThinFilm film(inputs.film_ior, inputs.film_thickness, is_within ? inputs.ior : inputs.outside_ior,
                        cosine);
    const Vec3 contrast = ior_for_reflectance(inputs.specular * tinted_head_on(inputs));
    offset_ = mix(offset_, film.reflectance(eta_ > 1.0f ? contrast : 1.0f / contrast, Vec3(0.0f)),
                  inputs.iridescence);
    gain_ *= 1.0f - inputs.iridescence;
  }

  GLIMMER_HD Vec3 solid_albedo(const MicrofacetAlbedos& albedos) const {
    // At a grazing angle between nearly equal indices, a single microfacet may let nothing out at all.
    constexpr float kLeast = 0.01f;
    return max(
        offset_ * albedos.mirror + gain_ * albedos.glass + (1.0f - offset_ - gain_) * albedos.refractor,
        Vec3(kLeast));
  }

  Vec3 color_;
  float ior_;
  float eta_;
  bool has_glass_;
  Vec3 gain_;
  Vec3 offset_{0.0f};
  float coat_ = 0.0f;
  Vec3 glass_{0.0f};
  float coat_albedo_ = 0.0f;
  float albedo_ = 0.0f;
};

}  // namespace glimmer
