#include "glimmer/io/voxels/vox_palette.h"

namespace glimmer::vox {

/// A cube of six levels a channel without its black, then ramps of red, green, blue and grey over the ten
/// levels between those.
Palette default_palette() {
  constexpr int kLevel = 0x11;
  Palette palette;
  auto entry = palette.begin() + 1;
  const auto add = [&](glm::ivec3 levels) {
    const glm::vec<3, uint8_t> color(levels * kLevel);
    entry++->color = {color.x, color.y, color.z};
  };
  for (int index = 215; index > 0; --index) add(3 * glm::ivec3(index / 36, index / 6 % 6, index % 6));
  for (const glm::ivec3 hue :
       {glm::ivec3(1, 0, 0), glm::ivec3(0, 1, 0), glm::ivec3(0, 0, 1), glm::ivec3(1)}) {
    for (int level = 14; level > 0; --level) {
      if (level % 3 != 0) add(level * hue);
    }
  }
  return palette;
}

/// An entry also stores settings for the material types that it does not have, so only those of its own type
/// are used.
Material to_material(const Palette& palette, uint32_t index) {
  constexpr std::array kNames{"Diffuse", "Metal", "Glass", "Emissive", "Blend"};
  const Entry& entry = palette[index];
  const auto has = [&](MaterialType material_type) {
    return entry.material_type == material_type || entry.material_type == MaterialType::Blend;
  };
  MaterialParameters parameters = lambert(entry.linear_color());
  if (entry.material_type != MaterialType::Emissive) {
    parameters = plastic(entry.linear_color(), entry.roughness);
    parameters.ior = entry.ior;
  }
  if (has(MaterialType::Metal)) parameters.metallic = entry.metallic;
  if (has(MaterialType::Glass)) parameters.transmission = entry.transparency;
  if (has(MaterialType::Emissive)) {
    parameters.emission_color = entry.linear_color();
    parameters.emission_strength = entry.emission * std::pow(10.0f, clamp(entry.power, 0.0f, 4.0f));
  }
  return {kNames.at(static_cast<size_t>(entry.material_type)) + (" " + std::to_string(index)), parameters};
}

}  // namespace glimmer::vox
