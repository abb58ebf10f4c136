#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/convert.h"

namespace glimmer::gltf {
namespace {

JsonView all_lights(const Document& document) {
  return extension_of(document.root(), "KHR_lights_punctual")["lights"];
}

bool has_emitters(const Document& document) {
  return std::ranges::any_of(document.root()["materials"].items(), [](const JsonView& material) {
    return max_component(material["emissiveFactor"].vector(Vec3(0.0f))) > 0.0f;
  });
}

/// How many of the file's candela or lux make one unit. The specification puts emission in cd/m^2, and an
/// emission of 1 is read as one unit, so the lights need that same scale to keep their balance with it.
float lumens_per_unit(const Document& document) {
  // These two multiply the lights by 683, and not the emission.
  if (document.generator().find("Blender") != std::string_view::npos || is_from_glimmer(document))
    return kLumensPerUnit;
  // Without emitters there is no balance to keep. Lights this strong have real photometric values, as
  // Blender's still do after another program has put its own name on the file.
  const bool is_photometric = std::ranges::any_of(all_lights(document).items(), [](const JsonView& light) {
    return light["intensity"].number(1.0f) >= kLumensPerUnit;
  });
  return is_photometric && !has_emitters(document) ? kLumensPerUnit : 1.0f;
}

PunctualLight to_light(const JsonView& source, LightKind kind, float lumens) {
  const Vec3 color = source["color"].vector(Vec3(1.0f));
  const float excess = max(max_component(color), 1.0f);
  return {.name = std::string(source["name"].text("")),
          .kind = kind,
          .color = color / excess,
          .intensity = excess * source["intensity"].number(1.0f) / lumens,
          .range = source["range"].number(0.0f),
          .inner_angle = glm::degrees(source["spot"]["innerConeAngle"].number(0.0f)),
          .outer_angle = glm::degrees(source["spot"]["outerConeAngle"].number(0.25f * kPi))};
}

}  // namespace

std::vector<uint32_t> add_lights(const Document& document, const NodeTree& tree, Import& import) {
  const float lumens = lumens_per_unit(document);
  std::vector<uint32_t> indices;
  for (const JsonView& source : all_lights(document).items()) {
    const auto type = std::ranges::find(kLightTypes, source["type"].text());
    if (type == kLightTypes.end()) {
      import.warn("lights[" + std::to_string(indices.size()) + "] is of an unknown type, and is left out");
      indices.push_back(kNone);
      continue;
    }
    const auto kind = static_cast<LightKind>(type - kLightTypes.begin());
    PunctualLight light = to_light(source, kind, lumens);
    if (is_from_glimmer(document)) light.size = source["extras"]["size"].number(0.0f);
    animate_light(tree.pointers, indices.size(), lumens, light, import);
    indices.push_back(import.builder().add_light(std::move(light)));
  }
  return indices;
}

uint32_t light_of(const Document& document, const JsonView& node, std::span<const uint32_t> lights) {
  const JsonView extension = extension_of(node, "KHR_lights_punctual");
  return extension ? lights[extension["light"].index_in(all_lights(document))] : kNone;
}

}  // namespace glimmer::gltf
