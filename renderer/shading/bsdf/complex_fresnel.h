// Fresnel's equations where the index of refraction is complex: metals, and films over anything.
#pragma once

#include "glimmer/math/sampling.h"
#include "glimmer/shading/bsdf/fresnel.h"
#include "glimmer/shading/bsdf/spectrum.h"

namespace glimmer {

/// Real and imaginary part. std::complex does not compile for the GPU.
using Complex = Vec2;

GLIMMER_HD Complex complex_product(Complex a, Complex b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

GLIMMER_HD float complex_norm(Complex z) { return dot(z, z); }

/// For z in the upper half plane.
GLIMMER_HD Complex complex_root(Complex z) {
  const float larger = std::sqrt(0.5f * (length(z) + std::abs(z.x)));
  const float smaller = larger > 0.0f ? 0.5f * z.y / larger : 0.0f;
  return z.x >= 0.0f ? Complex(larger, smaller) : Complex(smaller, larger);
}

/// The reflected amplitudes of the two polarisations.
struct FresnelAmplitudes {
  Complex perpendicular;
  Complex parallel;
};

GLIMMER_HD FresnelAmplitudes fresnel_amplitudes(float cosine, Complex eta) {
  const auto contrast = [](Complex a, Complex b) {
    const Complex total = a + b;
    return complex_product(a - b, {total.x, -total.y}) / max(complex_norm(total), 1e-30f);
  };
  const Complex eta_squared = complex_product(eta, eta);
  const Complex beyond = complex_root(eta_squared - Complex(1.0f - square(cosine), 0.0f));
  return {contrast({cosine, 0.0f}, beyond), contrast(eta_squared * cosine, beyond)};
}

/// The reflectance, for unpolarised light, of a smooth conductor whose index is eta + ik.
GLIMMER_HD Vec3 fresnel_conductor(float cosine, Vec3 eta, Vec3 k) {
  return for_each_channel([&](uint32_t channel) {
    const FresnelAmplitudes r = fresnel_amplitudes(cosine, {component(eta, channel), component(k, channel)});
    return saturate(0.5f * (complex_norm(r.perpendicular) + complex_norm(r.parallel)));
  });
}

/// The real index that has this reflectance head on.
GLIMMER_HD Vec3 ior_for_reflectance(Vec3 head_on) {
  const Vec3 amplitude = sqrt(min(head_on, Vec3(0.9999f)));
  return (1.0f + amplitude) / (1.0f - amplitude);
}

}  // namespace glimmer
