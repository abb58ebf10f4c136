#pragma once

#include <array>
#include <functional>

#include "glimmer/math/vector.h"

namespace glimmer {

/// Of the wavelength in nanometres.
using Spectrum = std::function<double(double)>;

/// Up to a constant factor.
glm::dvec3 to_xyz(const Spectrum& spectrum);
Vec3 xyz_to_rgb(Vec3 xyz);

/// Planck's law, as 1 at the peak.
Spectrum black_body(double kelvin);

/// The RGB of black_body() integrated over nanometres, from a table, since a grid needs millions of them.
class BlackBodyColors {
 public:
  BlackBodyColors();
  Vec3 at(float kelvin) const;

 private:
  static constexpr float kColdest = 100.0f;
  static constexpr float kStepsPerFactorE = 150.0f;
  static constexpr size_t kSteps = 1024;  ///< They reach 90,000 K.

  std::array<Vec3, kSteps> colors_;
};

}  // namespace glimmer
