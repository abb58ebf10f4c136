// Metals, films and dispersion, against textbook formulas in double precision.
#include <complex>

#include <gtest/gtest.h>

#include "glimmer/shading/bsdf/principled_bsdf.h"

namespace glimmer {
namespace {

using Index = std::complex<double>;

/// A film in air, by its characteristic matrix (Born and Wolf). With no thickness, the bare base.
double film_reflectance(double cosine, double film, double thickness, Index base, double wavelength) {
  const auto cosine_in = [&](Index n) { return std::sqrt(1.0 - (1.0 - cosine * cosine) / (n * n)); };
  const Index phase = 2.0 * kPi * film * thickness * cosine_in(film) / wavelength;
  const Index i(0.0, 1.0);
  double total = 0.0;
  for (const bool is_parallel : {false, true}) {
    const auto admittance = [&](Index n) { return is_parallel ? n / cosine_in(n) : n * cosine_in(n); };
    const Index b = std::cos(phase) - i * std::sin(phase) * admittance(base) / admittance(film);
    const Index c = std::cos(phase) * admittance(base) - i * std::sin(phase) * admittance(film);
    total += 0.5 * std::norm((admittance(1.0) * b - c) / (admittance(1.0) * b + c));
  }
  return total;
}

/// The same, over one channel's band.
double band_reflectance(double cosine, double film, double thickness, Index base, int channel) {
  double total = 0.0;
  constexpr int kReach = static_cast<int>(kBandReach);
  for (int offset = -kReach; offset <= kReach; ++offset) {
    total += (kReach - std::abs(offset)) *
             film_reflectance(cosine, film, thickness, base, band_centers()[channel] + offset);
  }
  return total / (kReach * kReach);
}

Vec3 mirror_reflectance(const BsdfInputs& inputs, float cosine) {
  const PrincipledBsdf bsdf(inputs, {safe_sqrt(1.0f - square(cosine)), 0.0f, cosine}, albedo_tables());
  return bsdf.sample(0.5f, Vec2(0.5f)).weight;
}

const BsdfInputs kGold{.metallic = 1.0f,
                       .complex_ior = true,
                       .conductor_eta = {0.14f, 0.37f, 1.44f},
                       .conductor_k = {3.98f, 2.39f, 1.6f}};

Index gold_index(int channel) { return {kGold.conductor_eta[channel], kGold.conductor_k[channel]}; }

TEST(Optics, AConductorReflectsAsFresnelSays) {
  EXPECT_NEAR(mirror_reflectance(kGold, 1.0f).z, (0.1936f + 2.56f) / (5.9536f + 2.56f), 1e-5f);
  for (const float cosine : {1.0f, 0.7f, 0.3f, 0.02f}) {
    for (int channel = 0; channel < 3; ++channel) {
      EXPECT_NEAR(mirror_reflectance(kGold, cosine)[channel],
                  film_reflectance(cosine, 1.0, 0.0, gold_index(channel), 500.0), 1e-5);
    }
  }
}

TEST(Optics, AFilmReflectsAsItsWavesInterfere) {
  BsdfInputs plastic{.base_color = Vec3(0.0f)};
  BsdfInputs gold = kGold;
  plastic.iridescence = gold.iridescence = 1.0f;
  for (const float thickness : {0.0f, 100.0f, 250.0f, 400.0f}) {
    plastic.film_thickness = gold.film_thickness = thickness;
    for (const float cosine : {1.0f, 0.5f}) {
      for (int channel = 0; channel < 3; ++channel) {
        // Only the first harmonic is averaged over the band faithfully, and a metal has more of the others.
        EXPECT_NEAR(mirror_reflectance(plastic, cosine)[channel],
                    band_reflectance(cosine, 1.3, thickness, 1.5, channel), 0.002)
            << thickness;
        EXPECT_NEAR(mirror_reflectance(gold, cosine)[channel],
                    band_reflectance(cosine, 1.3, thickness, gold_index(channel), channel), 0.015)
            << thickness;
      }
    }
  }
}

TEST(Optics, AQuarterWaveFilmCancelsTheReflectionOfGlass) {
  const float ior = std::sqrt(1.5f);
  const BsdfInputs coated{.base_color = Vec3(0.0f),
                          .iridescence = 1.0f,
                          .film_ior = ior,
                          .film_thickness = 0.25f * band_centers().y / ior};
  EXPECT_LT(mirror_reflectance(coated, 1.0f).y, 5e-4f);
}

TEST(Optics, DispersionMatchesTheIndicesOfCrownGlass) {
  const auto bk7 = [](float wavelength) { return dispersed_ior(1.5168f, 20.0f / 64.17f, wavelength); };
  EXPECT_NEAR(bk7(486.13f), 1.52238f, 1e-4f);
  EXPECT_NEAR(bk7(656.27f), 1.51432f, 1e-4f);
}

TEST(Optics, WavelengthsAddUpToWhite) {
  constexpr int kSamples = 3000;
  Vec3 total(0.0f);
  for (int index = 0; index < kSamples; ++index)
    total += wavelength_color(sample_wavelength((index + 0.5f) / kSamples));
  EXPECT_LT(distance(total / float{kSamples}, Vec3(1.0f)), 1e-3f);
}

}  // namespace
}  // namespace glimmer
