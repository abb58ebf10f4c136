#pragma once

#include "glimmer/shading/bsdf/complex_fresnel.h"

namespace glimmer {

/// A clear film, thin enough that the light from its two faces interferes.
class ThinFilm {
 public:
  /// `near_ior` is the index on the viewer's side; the thickness is in nanometres.
  GLIMMER_HD ThinFilm(float ior, float thickness, float near_ior, float cosine)
      : eta_(ior / near_ior),
        cosine_within_(refracted_cosine(cosine, eta_)),
        detour_(2.0f * ior * thickness * cosine_within_),
        top_(fresnel_amplitudes(cosine, {eta_, 0.0f})) {}

  /// Over a base whose index, relative to the viewer's side, is eta + ik.
  GLIMMER_HD Vec3 reflectance(Vec3 eta, Vec3 k) const {
    if (cosine_within_ == 0.0f) return Vec3(1.0f);
    return for_each_channel([&](uint32_t channel) {
      const FresnelAmplitudes bottom =
          fresnel_amplitudes(cosine_within_, Complex(component(eta, channel), component(k, channel)) / eta_);
      const Complex delay = mean_delay(component(band_centers(), channel));
      return saturate(1.0f - 0.5f * (transmittance(top_.perpendicular.x, bottom.perpendicular, delay) +
                                     transmittance(top_.parallel.x, bottom.parallel, delay)));
    });
  }

 private:
  /// The phase factor of one trip down and up, averaged over a band as if that were a Gaussian. It shrinks as
  /// the film thickens, and so the colours fade.
  GLIMMER_HD Complex mean_delay(float band_center) const {
    constexpr float kBandVariance = kBandReach * kBandReach / 6.0f;
    const float turns = detour_ / band_center;
    return std::exp(-0.5f * kBandVariance * square(2.0f * kPi * turns / band_center)) * unit_circle(turns);
  }

  /// Airy's sum over all trips, as its mean over phase times a Poisson kernel. Shortening `delay` blurs only
  /// the kernel, so the result stays within [0, 1].
  GLIMMER_HD static float transmittance(float top, Complex bottom, Complex delay) {
    const float incoherent = (1.0f - square(top)) * max(1.0f - complex_norm(bottom), 0.0f) /
                             max(1.0f - complex_norm(top * bottom), 1e-12f);
    const Complex trip = complex_product(top * bottom, delay);
    return incoherent * (1.0f - complex_norm(trip)) / max(complex_norm(trip + Complex(1.0f, 0.0f)), 1e-12f);
  }

  float eta_;
  float cosine_within_;
  float detour_;  ///< The optical length of one trip.
  FresnelAmplitudes top_;
};

}  // namespace glimmer
