#include "glimmer/scene/light.h"

namespace glimmer {
namespace {

float solid_angle_of_profile(const FloatImage& profile) {
  const auto [width, height] = profile.size;
  float total = 0.0f;
  for (uint32_t row = 0; row < height; ++row) {
    const float band = std::cos(kPi * row / height) - std::cos(kPi * (row + 1) / height);
    for (uint32_t column = 0; column < width; ++column) total += band * profile.at(column, row).x;
  }
  return 2.0f * kPi * total / width;
}

/// The integral of the light's falloff over all directions.
float lit_solid_angle(const PunctualLight& light) {
  if (light.kind != LightKind::Spot) {
    const auto* profile = std::get_if<FloatImage>(light.profile.get());
    return profile ? solid_angle_of_profile(*profile) : 4.0f * kPi;
  }
  const float inner = std::cos(glm::radians(light.inner_angle));
  const float outer = std::cos(glm::radians(light.outer_angle));
  const float mean_of_edge = light.edge == SpotEdge::Squared ? 1.0f / 3.0f : 0.5f;
  return 2.0f * kPi * (1.0f - inner + mean_of_edge * (inner - outer));
}

}  // namespace

PunctualLight clamp_light(PunctualLight light) {
  light.color = {saturate(light.color.x), saturate(light.color.y), saturate(light.color.z)};
  light.intensity = clamp(light.intensity, 0.0f, kMaxLightIntensity);
  light.range = max(light.range, 0.0f);
  light.outer_angle = clamp(light.outer_angle, 0.0f, 180.0f);
  light.inner_angle = clamp(light.inner_angle, 0.0f, light.outer_angle);
  light.size = clamp(light.size, 0.0f, light.kind == LightKind::Directional ? 180.0f : 1e12f);
  return light;
}

float lumens_per_intensity(const PunctualLight& light) {
  return kLumensPerUnit * luminance(light.color) * lit_solid_angle(light);
}

}  // namespace glimmer
