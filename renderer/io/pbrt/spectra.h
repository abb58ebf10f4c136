// A parameter may be RGB, a black body, pairs of wavelength and value, a file of such pairs, or a name.
#pragma once

#include "glimmer/io/import/import.h"
#include "glimmer/io/pbrt/statement.h"

namespace glimmer::pbrt {

/// What a spectrum describes, which decides how it is converted to RGB.
enum class SpectrumType : uint8_t {
  Reflectance,  ///< Its colour under daylight.
  Illuminant,   ///< Its colour. As in pbrt, the luminance is 1 unless it is given as RGB.
  Index,        ///< Its values in the middle of the red, green and blue bands.
};

/// `fallback` if the parameter is absent or its file cannot be read, which is a warning.
Vec3 color_of(const Statement& statement, std::string_view name, SpectrumType type, Vec3 fallback,
              Import& import);

struct Refraction {
  float ior;
  float dispersion;  ///< 20 over the Abbe number.
};

Refraction refraction_of(const Statement& statement, std::string_view name, float fallback, Import& import);

}  // namespace glimmer::pbrt
