#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/convert.h"

namespace glimmer::gltf {
namespace {

Json all_lights(const Document& document) {
  return document.root().extension("KHR_lights_punctual")["lights"];
}

PunctualLight to_light(const Json& source, LightKind kind) {
  const Vec3 color = source["color"].vector(Vec3(1.0f));
  const float excess = max(max_component(color), 1.0f);
  return {.name = std::string(source["name"].text("")),
          .kind = kind,
          .color = color / excess,
          .intensity = excess * source["intensity"].number(1.0f) / kLumensPerUnit,
          .range = source["range"].number(0.0f),
          .inner_angle = glm::degrees(source["spot"]["innerConeAngle"].number(0.0f)),
          .outer_angle = glm::degrees(source["spot"]["outerConeAngle"].number(0.25f * kPi))};
}

}  // namespace

std::vector<uint32_t> add_lights(const Document& document, Import& import) {
  std::vector<uint32_t> indices;
  for (const Json& source : all_lights(document).items()) {
    const auto type = std::ranges::find(kLightTypes, source["type"].text());
    if (type == kLightTypes.end()) {
      import.warn("lights[" + std::to_string(indices.size()) + "] is of an unknown type, and is left out");
      indices.push_back(kNone);
      continue;
    }
    const auto kind = static_cast<LightKind>(type - kLightTypes.begin());
    indices.push_back(import.builder().add_light(to_light(source, kind)));
  }
  return indices;
}

uint32_t light_of(const Document& document, const Json& node, std::span<const uint32_t> lights) {
  const Json extension = node.extension("KHR_lights_punctual");
  return extension ? lights[extension["light"].index_in(all_lights(document))] : kNone;
}

}  // namespace glimmer::gltf
