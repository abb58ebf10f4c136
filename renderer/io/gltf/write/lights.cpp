#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/write/parts.h"

namespace glimmer::gltf {
namespace {

/// glTF wants 0 <= inner < outer <= pi / 2.
Json to_cone(const PunctualLight& light, Output& output) {
  constexpr float kWidest = 1.570796f;
  constexpr float kSharpestEdge = 1e-5f;
  if (light.outer_angle > 90.0f) output.warn("spots are narrowed to 90 degrees from their axis");
  if (light.edge != SpotEdge::Squared) output.warn("the edges of spots fade by glTF's curve");
  const float outer = clamp(glm::radians(light.outer_angle), kSharpestEdge, kWidest);
  return Json::object()
      .add("innerConeAngle", min(glm::radians(light.inner_angle), outer - kSharpestEdge))
      .add("outerConeAngle", outer);
}

}  // namespace

Json write_lights(const Scene& scene, Output& output) {
  Json lights = Json::array();
  for (const PunctualLight& unchecked : scene.lights) {
    const PunctualLight light = clamp_light(unchecked);
    if (light.size > 0.0f || light.profile) output.warn("lights lose their sizes and profiles");
    Json json = Json::object();
    json.add("name", light.name)
        .add("type", kLightTypes[static_cast<size_t>(light.kind)])
        .add("color", light.color)
        .add("intensity", light.intensity * kLumensPerUnit);
    if (light.kind != LightKind::Directional && light.range > 0.0f && is_finite(light.range))
      json.add("range", light.range);
    if (light.kind == LightKind::Spot) json.add("spot", to_cone(light, output));
    lights.push(json);
  }
  return lights;
}

}  // namespace glimmer::gltf
