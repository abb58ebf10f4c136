#include "glimmer/io/gltf/convert.h"

namespace glimmer::gltf {
namespace {

std::optional<LightKind> to_kind(std::string_view type) {
  if (type == "point") return LightKind::Point;
  if (type == "spot") return LightKind::Spot;
  if (type == "directional") return LightKind::Directional;
  return std::nullopt;
}

PunctualLight to_light(const Document& document, const tinygltf::Light& source, LightKind kind, Place place) {
  const Vec3 color = document.to_vector(source.color, Vec3(1.0f), place);
  const float excess = max(max_component(color), 1.0f);
  return {.name = name_or_place(source.name, place),
          .kind = kind,
          .color = color / excess,
          .intensity = excess * static_cast<float>(source.intensity) / kLumensPerUnit,
          .range = static_cast<float>(source.range),
          .inner_angle = glm::degrees(static_cast<float>(source.spot.innerConeAngle)),
          .outer_angle = glm::degrees(static_cast<float>(source.spot.outerConeAngle))};
}

}  // namespace

std::vector<uint32_t> add_lights(const Document& document, Import& import) {
  std::vector<uint32_t> indices;
  for (const tinygltf::Light& source : document.model().lights) {
    const Place place{"lights", static_cast<int>(indices.size())};
    const std::optional<LightKind> kind = to_kind(source.type);
    if (!kind) import.warn(place.text() + " is of an unknown type, and is left out");
    indices.push_back(kind ? import.builder().add_light(to_light(document, source, *kind, place)) : kNone);
  }
  return indices;
}

uint32_t light_of(const Document& document, const tinygltf::Node& node, Place place,
                  const std::vector<uint32_t>& lights) {
  const auto extension = node.extensions.find("KHR_lights_punctual");
  if (extension == node.extensions.end()) return kNone;
  if (!extension->second.Has("light") || !extension->second.Get("light").IsInt()) {
    document.fail(place, "its light is not an index");
  }
  return document.at(lights, {"lights", extension->second.Get("light").GetNumberAsInt()});
}

}  // namespace glimmer::gltf
