// Glimmer carries red, green and blue. Where wavelength matters, each stands for one band of the spectrum.
// Wavelengths are in nanometres.
#pragma once

#include "glimmer/math/sampling.h"

namespace glimmer {

/// A band is a tent that reaches this far to either side of its centre.
inline constexpr float kBandReach = 60.0f;

GLIMMER_HD Vec3 band_centers() { return {610.0f, 545.0f, 460.0f}; }

/// A loop rather than three calls, so that a large `value` is compiled once.
template <class Value>
GLIMMER_HD Vec3 for_each_channel(Value value) {
  Vec3 color(0.0f);
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
  for (uint32_t channel = 0; channel < 3; ++channel) color = with_component(color, channel, value(channel));
  return color;
}

/// From the three bands alike.
GLIMMER_HD float sample_wavelength(float u) {
  const uint32_t band = min(static_cast<uint32_t>(3.0f * u), 2u);
  return component(band_centers(), band) + kBandReach * sample_tent(3.0f * u - static_cast<float>(band));
}

/// The colour of a path that carries only this wavelength. Over sample_wavelength(), its mean is white.
GLIMMER_HD Vec3 wavelength_color(float wavelength) {
  const Vec3 heights = max(kBandReach - magnitudes(band_centers() - wavelength), Vec3(1e-9f));
  return heights / average(heights);
}

/// Cauchy's law, for the index at the Fraunhofer d line and a `dispersion` of 20 over the Abbe number.
GLIMMER_HD float dispersed_ior(float ior, float dispersion, float wavelength) {
  constexpr float kLineD = 587.56f;
  constexpr float kLineF = 486.13f;
  constexpr float kLineC = 656.27f;
  const float spread =
      (1.0f / square(wavelength) - 1.0f / square(kLineD)) / (1.0f / square(kLineF) - 1.0f / square(kLineC));
  return max(ior + (ior - 1.0f) * (dispersion / 20.0f) * spread, 1.0f);
}

}  // namespace glimmer
