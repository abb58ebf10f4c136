// The sun and the sky, from a small simulation of the atmosphere. Both are for an intensity of 1.
#pragma once

#include "glimmer/math/image.h"
#include "glimmer/scene/environment.h"

namespace glimmer {

/// Toward the sun, once the environment's rotation is applied.
Vec3 sun_direction(const Environment& environment);

/// What gets through the air, on a surface that faces the sun.
Vec3 sun_irradiance(const Daylight& day);

/// A latitude-longitude map of the sky and a plain ground, without the sun's disc. The sun is in its middle
/// column, whatever the azimuth.
FloatImage make_daylight_image(const Daylight& day);

}  // namespace glimmer
