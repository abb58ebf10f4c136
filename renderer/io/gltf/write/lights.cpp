#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/write/parts.h"

namespace glimmer::gltf {
namespace {

/// glTF wants 0 <= inner < outer <= pi / 2.
JsonObject to_cone(const PunctualLight& light, Output& output) {
  constexpr float kWidest = 1.570796f;
  constexpr float kSharpestEdge = 1e-5f;
  if (light.outer_angle > 90.0f) output.warn("spots are narrowed to 90 degrees from their axis");
  if (light.edge != SpotEdge::Squared) output.warn("the edges of spots fade by glTF's curve");
  const float outer = clamp(glm::radians(light.outer_angle), kSharpestEdge, kWidest);
  return JsonObject()
      .set("innerConeAngle", min(glm::radians(light.inner_angle), outer - kSharpestEdge))
      .set("outerConeAngle", outer);
}

}  // namespace

JsonArray write_lights(const Scene& scene, Output& output) {
  JsonArray lights;
  for (const PunctualLight& unchecked : scene.lights) {
    const PunctualLight light = clamp_light(unchecked);
    JsonObject json;
    json.set("name", light.name)
        .set("type", kLightTypes[static_cast<size_t>(light.kind)])
        .set("color", light.color)
        .set("intensity", light.intensity * kLumensPerUnit);
    if (light.kind != LightKind::Directional && light.range > 0.0f && is_finite(light.range))
      json.set("range", light.range);
    if (light.kind == LightKind::Spot) json.set("spot", to_cone(light, output));
    lights.push(json);
  }
  return lights;
}

}  // namespace glimmer::gltf
