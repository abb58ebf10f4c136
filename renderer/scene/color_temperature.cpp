#include "glimmer/scene/color_temperature.h"

namespace glimmer {
namespace {

/// A black body's chromaticity in CIE 1960 (u, v), by Krystek's fit (1985).
Vec2 planckian(float kelvin) {
  const auto quadratic = [kelvin](float a, float b, float c) { return a + kelvin * (b + kelvin * c); };
  return {quadratic(0.860117757f, 1.54118254e-4f, 1.28641212e-7f) /
              quadratic(1.0f, 8.42420235e-4f, 7.08145163e-7f),
          quadratic(0.317398726f, 4.22806245e-5f, 4.20481691e-8f) /
              quadratic(1.0f, -2.89741816e-5f, 1.61456053e-7f)};
}

/// In XYZ, of unit luminance. A tint moves it across the black bodies' curve, toward green.
Vec3 white_point(float kelvin, float tint) {
  constexpr float kFullTint = 0.02f;
  const Vec2 along = normalize(planckian(1.01f * kelvin) - planckian(0.99f * kelvin));
  const Vec2 uv = planckian(kelvin) + kFullTint * tint * Vec2(along.y, -along.x);
  return {1.5f * uv.x / uv.y, 1.0f, (4.0f - uv.x - 10.0f * uv.y) / (2.0f * uv.y)};
}

Mat3 adapt_to_neutral(float kelvin, float tint) {
  if (kelvin == DisplaySettings::kNeutralTemperature && tint == 0.0f) return Mat3(1.0f);
  const Mat3 rgb_to_xyz({0.4124f, 0.2126f, 0.0193f}, {0.3576f, 0.7152f, 0.1192f},
                        {0.1805f, 0.0722f, 0.9505f});
  const Mat3 bradford({0.8951f, -0.7502f, 0.0389f}, {0.2664f, 1.7135f, -0.0685f},
                      {-0.1614f, 0.0367f, 1.0296f});

  const Vec3 guide = bradford * white_point(kelvin, tint);
  const Vec3 wanted = bradford * white_point(DisplaySettings::kNeutralTemperature, 0.0f);
  const Mat3 to_cones = bradford * rgb_to_xyz;
  return inverse(to_cones) * scaling(wanted / max(guide, Vec3(0.02f))).linear * to_cones;
}

}  // namespace

Mat3 white_balance(const DisplaySettings& display) {
  return adapt_to_neutral(
      clamp(display.temperature, DisplaySettings::kLowestTemperature, DisplaySettings::kHighestTemperature),
      clamp(display.tint, -1.0f, 1.0f));
}

Vec3 color_of_temperature(float kelvin) {
  const Mat3 balance = adapt_to_neutral(clamp(kelvin, kColdestLight, kHottestLight), 0.0f);
  const Vec3 color = max(inverse(balance) * Vec3(1.0f), Vec3(0.0f));
  return color / max_component(color);
}

float temperature_of_color(Vec3 color) {
  // Red falls steadily against the other two as a body gets hotter.
  const auto redness = [](Vec3 of) { return of.x / max(sum(of), 1e-30f); };
  float low = kColdestLight;
  float high = kHottestLight;
  while (high - low > 0.05f) {
    const float middle = 0.5f * (low + high);
    (redness(color_of_temperature(middle)) > redness(color) ? low : high) = middle;
  }
  return std::round(low);
}

}  // namespace glimmer
