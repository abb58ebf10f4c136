#include "glimmer/scene/metering.h"

namespace glimmer {
namespace {

struct Lamp {
  PunctualLight light;
  Transform to_world;
};

/// The middle of a large object, such as a floor, stands for all of it, so it is never nearer than its reach.
float irradiance_on(const Bounds& object, const Lamp& lamp) {
  const PunctualLight& light = lamp.light;
  const float intensity = light.intensity * luminance(light.color);
  if (light.kind == LightKind::Directional) return intensity;

  const Vec3 offset = object.center() - lamp.to_world.translation;
  const float radius = 0.5f * length(object.size());
  const float distance = max(length(offset), 0.5f * radius);
  if (distance == 0.0f || (light.range > 0.0f && distance - radius > light.range)) return 0.0f;
  if (light.kind == LightKind::Spot && distance > radius) {
    const float cosine = dot(offset / distance, normalize_or(-lamp.to_world.linear[2], {0, 0, -1}));
    const float to_nearest_edge = std::acos(clamp(cosine, -1.0f, 1.0f)) - std::asin(radius / distance);
    if (to_nearest_edge > glm::radians(light.outer_angle)) return 0.0f;
  }
  return intensity / square(distance);
}

}  // namespace

float meter_punctual_lights(const Scene& scene) {
  constexpr size_t kMostReadings = 256;
  if (scene.lights.empty()) return 0.0f;

  std::vector<Lamp> lamps;
  std::vector<Bounds> objects;
  const std::vector<Transform> transforms = world_transforms(scene);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (node.light != kNone) lamps.push_back({scene.lights[node.light], transforms[index]});
    if (node.geometry == kNone) continue;
    objects.push_back(transform_bounds(transforms[index], scene.geometries[node.geometry]->bounds()));
  }

  std::vector<float> readings;
  for (size_t index = 0; index < objects.size(); index += 1 + objects.size() / kMostReadings) {
    float irradiance = 0.0f;
    for (const Lamp& lamp : lamps) irradiance += irradiance_on(objects[index], lamp);
    if (irradiance > 0.0f && is_finite(irradiance)) readings.push_back(irradiance / kPi);
  }
  std::ranges::sort(readings);
  return readings.empty() ? 0.0f : readings[readings.size() / 2];
}

void light_model(Scene& scene) {
  constexpr float kLeastFill = 0.6f;  // Metal, and what the lights miss, is lost against a dark sky.
  constexpr float kHeadroom = 1.0f;   // The sky is added to this, as few surfaces are white.
  const float level = meter_punctual_lights(scene);
  const float excess = max(level / kHeadroom, 1.0f);
  scene.environment = {.kind = EnvironmentKind::Sky, .intensity = excess * max(1.0f - level, kLeastFill)};
  scene.display.exposure = std::log2(1.0f / excess);
}

}  // namespace glimmer
