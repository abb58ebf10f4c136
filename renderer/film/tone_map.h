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

/// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial fit to its curve.
GLIMMER_HD Vec3 tone_map_agx(Vec3 color) {
  const Mat3 inset({0.842479f, 0.042328f, 0.042376f}, {0.078434f, 0.878469f, 0.078434f},
                   {0.079224f, 0.079166f, 0.879143f});
  const Mat3 outset({1.196879f, -0.052897f, -0.052972f}, {-0.098021f, 1.151903f, -0.098043f},
                    {-0.099030f, -0.098961f, 1.151074f});
  constexpr float kLowestStop = -12.47393f;
  constexpr float kStops = 16.5f;
  const Vec3 x = glm::clamp((log2(max(inset * color, Vec3(1e-10f))) - kLowestStop) / kStops, 0.0f, 1.0f);
  const Vec3 curved =
      x * (x * (x * (x * (x * (15.5f * x - 40.14f) + 31.96f) - 6.868f) + 0.4298f) + 0.1191f) - 0.00232f;
  return pow(max(outset * curved, Vec3(0.0f)), Vec3(2.2f));
}

/// From exposed radiance to the display's linear range, 0 to 1.
GLIMMER_HD Vec3 tone_map(Vec3 exposed, ToneMap curve) {
  constexpr float kBrightest = 1e12f;  // The curves square their input.
  Vec3 color = min(max(exposed, Vec3(0.0f)), Vec3(kBrightest));
  if (curve == ToneMap::Neutral) color = tone_map_neutral(color);
  if (curve == ToneMap::Aces) color = tone_map_aces(color);
  if (curve == ToneMap::Agx) color = tone_map_agx(color);
  return min(max(color, Vec3(0.0f)), Vec3(1.0f));
}

}  // namespace glimmer
