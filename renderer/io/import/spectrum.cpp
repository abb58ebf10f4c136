#include "glimmer/io/import/spectrum.h"

namespace glimmer {
namespace {

constexpr int kWavelengthStep = 2;

/// The CIE 1931 observer, by the fit of Wyman, Sloan and Shirley (2013).
glm::dvec3 observer(double wavelength) {
  const auto lobe = [&](double peak, double width_below, double width_above) {
    return std::exp(-0.5 *
                    std::pow((wavelength - peak) / (wavelength < peak ? width_below : width_above), 2.0));
  };
  return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
          0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
          1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

}  // namespace

glm::dvec3 to_xyz(const Spectrum& spectrum) {
  glm::dvec3 total(0.0);
  for (int wavelength = 380; wavelength <= 780; wavelength += kWavelengthStep)
    total += spectrum(wavelength) * observer(wavelength);
  return total;
}

Vec3 xyz_to_rgb(Vec3 xyz) {
  return {dot(xyz, {3.2406f, -1.5372f, -0.4986f}), dot(xyz, {-0.9689f, 1.8758f, 0.0415f}),
          dot(xyz, {0.0557f, -0.2040f, 1.0570f})};
}

Spectrum black_body(double kelvin) {
  constexpr double kSecondRadiationConstant = 1.438777e7;  // In nm K, as is the next.
  constexpr double kWienConstant = 2.897772e6;
  const auto planck = [=](double wavelength) {
    return std::pow(wavelength, -5.0) / std::expm1(kSecondRadiationConstant / (wavelength * kelvin));
  };
  return [planck, peak = planck(kWienConstant / kelvin)](double wavelength) {
    return planck(wavelength) / peak;
  };
}

BlackBodyColors::BlackBodyColors() {
  for (size_t index = 0; index < colors_.size(); ++index) {
    const double kelvin = kColdest * std::exp(static_cast<double>(index) / kStepsPerFactorE);
    colors_[index] = max(xyz_to_rgb(double{kWavelengthStep} * to_xyz(black_body(kelvin))), Vec3(0.0f));
  }
}

Vec3 BlackBodyColors::at(float kelvin) const {
  if (!(kelvin > kColdest)) return Vec3(0.0f);
  const float position = min(std::log(kelvin / kColdest) * kStepsPerFactorE, kSteps - 1.0f);
  const size_t step = std::min(static_cast<size_t>(position), kSteps - 2);
  return mix(colors_[step], colors_[step + 1], position - static_cast<float>(step));
}

}  // namespace glimmer
