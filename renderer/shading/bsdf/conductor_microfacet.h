#pragma once

#include "glimmer/shading/bsdf/microfacet_albedos.h"
#include "glimmer/shading/bsdf/thin_film.h"

namespace glimmer {

/// What the metal share of one microfacet reflects.
class ConductorMicrofacet {
 public:
  GLIMMER_HD ConductorMicrofacet(const BsdfInputs& inputs, const MicrofacetAlbedos& albedos)
      : color_(inputs.base_color),
        eta_(inputs.conductor_eta / inputs.outside_ior),
        k_(inputs.conductor_k / inputs.outside_ior),
        is_present_(inputs.metallic > 0.0f),
        is_complex_(inputs.complex_ior) {
    if (!is_present_) return;
    Vec3 head_on = color_;
    if (is_complex_)
      head_on *= ((eta_ - 1.0f) * (eta_ - 1.0f) + k_ * k_) / ((eta_ + 1.0f) * (eta_ + 1.0f) + k_ * k_);
    if (inputs.iridescence > 0.0f) {
      filmed_ = inputs.iridescence * film_reflectance(inputs, albedos.mean_cosine());
      bare_ = Vec3(1.0f - inputs.iridescence);
      head_on = bare_ * head_on + filmed_;
    }
    // Puts back what further bounces among the microfacets would return, each tinted again (Turquin 2019).
    const Vec3 weight = inputs.metallic * (1.0f + head_on * (1.0f / albedos.mirror - 1.0f));
    bare_ *= weight;
    if (inputs.iridescence > 0.0f) filmed_ *= weight;
    albedo_ = inputs.metallic * max(average(head_on), 0.04f);
  }

  /// Roughly, to choose among lobes by.
  GLIMMER_HD float albedo() const { return albedo_; }

  GLIMMER_HD Vec3 reflected(float cosine) const {
    if (!is_present_) return Vec3(0.0f);
    return filmed_ + bare_ * (is_complex_ ? color_ * fresnel_conductor(cosine, eta_, k_)
                                          : fresnel_schlick(cosine, color_));
  }

 private:
  GLIMMER_HD Vec3 film_reflectance(const BsdfInputs& inputs, float cosine) const {
    const ThinFilm film(inputs.film_ior, inputs.film_thickness, inputs.outside_ior, cosine);
    const Vec3 reflectance =
        film.reflectance(is_complex_ ? eta_ : ior_for_reflectance(color_), is_complex_ ? k_ : Vec3(0.0f));
    return is_complex_ ? color_ * reflectance : reflectance;
  }

  Vec3 color_;
  Vec3 eta_;
  Vec3 k_;
  bool is_present_;
  bool is_complex_;
  Vec3 bare_{1.0f};    ///< The weight of the metal's own Fresnel term.
  Vec3 filmed_{0.0f};  ///< What the share under a film reflects.
  float albedo_ = 0.0f;
};

}  // namespace glimmer
