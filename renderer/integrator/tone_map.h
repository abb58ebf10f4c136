#pragma once

#include "glimmer/math/transform.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

/// From the Khronos PBR Neutral specification.
GLIMMER_HD Vec3 tone_map_neutral(Vec3 color) {
  constexpr float kFresnel = 0.04f;
  constexpr float kKnee = 0.8f - kFresnel;
  constexpr float kDesaturation = 0.15f;
  const float darkest = min(min(color.x, color.y), color.z);
  color -= darkest < 2.0f * kFresnel ? darkest - square(darkest) / (4.0f * kFresnel) : kFresnel;
  const float peak = max_component(color);
  if (peak <= kKnee) return color;
  const float compressed = 1.0f - square(1.0f - kKnee) / (peak + 1.0f - 2.0f * kKnee);
  const float saturation = 1.0f / (kDesaturation * (peak - compressed) + 1.0f);
  return compressed * (1.0f + saturation * (color / peak - 1.0f));
}

/// Stephen Hill's fit to the ACES reference rendering and sRGB output transforms.
GLIMMER_HD Vec3 tone_map_aces(Vec3 color) {
  const Mat3 into_aces({0.59719f, 0.07600f, 0.02840f}, {0.35458f, 0.90834f, 0.13383f},
                       {0.04823f, 0.01566f, 0.83777f});
  const Mat3 out_of_aces({1.60475f, -0.10208f, -0.00327f}, {-0.53108f, 1.10813f, -0.07276f},
                         {-0.07367f, -0.00605f, 1.07602f});
  constexpr float kGain = 1.0f / 0.6f;  // Keeps middle grey about where the other curves put it.
  const Vec3 v = into_aces * (kGain * color);
  return out_of_aces *
         ((v * (v + 0.0245786f) - 0.000090537f) / (v * (0.983729f * v + 0.4329510f) + 0.238081f));
}

GLIMMER_HD Rgba8 to_display(Vec3 radiance, const DisplaySettings& display) {
  constexpr float kBrightest = 1e12f;  // The curves square their input.
  Vec3 color = min(radiance * std::exp2(display.exposure), Vec3(kBrightest));
  if (display.tone_map == ToneMap::Neutral) color = tone_map_neutral(color);
  if (display.tone_map == ToneMap::Aces) color = tone_map_aces(color);
  const Vec3 encoded = linear_to_srgb(color);
  return {to_byte(encoded.x), to_byte(encoded.y), to_byte(encoded.z)};
}

}  // namespace glimmer
