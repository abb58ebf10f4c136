#include "glimmer/shading/lights/sky.h"

#include "glimmer/shading/lights/environment_map.h"

namespace glimmer {
namespace {

Vec3 sky_radiance(Vec3 direction) {
  const Vec3 zenith(0.26f, 0.38f, 0.62f);
  const Vec3 horizon(0.66f, 0.70f, 0.76f);
  const Vec3 ground(0.25f, 0.24f, 0.23f);
  const Vec3 sunlight(2.3f, 2.0f, 1.55f);  // Irradiance.
  const Vec3 toward_sun = normalize(Vec3(-0.38f, 0.80f, 0.46f));
  constexpr float kSunWidth = 0.035f;  // Radians.

  const Vec3 dome = direction.y > 0.0f ? mix(zenith, horizon, std::exp(-3.5f * direction.y))
                                       : mix(ground, horizon, std::exp(9.0f * direction.y));
  const float spread = square(kSunWidth);
  return dome + sunlight * std::exp(max((dot(direction, toward_sun) - 1.0f) / spread, -50.0f)) /
                    (2.0f * kPi * spread);
}

}  // namespace

FloatImage make_sky_image() { return paint_map({512, 256}, sky_radiance); }

}  // namespace glimmer
