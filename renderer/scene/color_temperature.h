#pragma once

#include "glimmer/math/transform.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

inline constexpr float kColdestLight = 1500.0f;
inline constexpr float kHottestLight = 15000.0f;

/// The matrix on linear colours that makes light of the display's temperature and tint look white.
Mat3 white_balance(const DisplaySettings& display);

/// A black body's colour, with 1 as its largest component. It looks white under the same white balance.
Vec3 color_of_temperature(float kelvin);

/// The temperature, in whole kelvins, of the black body that has as much red in it.
float temperature_of_color(Vec3 color);

}  // namespace glimmer
