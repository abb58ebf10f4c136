#include "glimmer/scene/light.h"

namespace glimmer {

PunctualLight clamp_light(PunctualLight light) {
  light.color = {saturate(light.color.x), saturate(light.color.y), saturate(light.color.z)};
  light.intensity = clamp(light.intensity, 0.0f, kMaxLightIntensity);
  light.range = max(light.range, 0.0f);
  light.outer_angle = clamp(light.outer_angle, 0.0f, 180.0f);
  light.inner_angle = clamp(light.inner_angle, 0.0f, light.outer_angle);
  return light;
}

}  // namespace glimmer
