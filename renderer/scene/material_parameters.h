// The principled material as plain data. The device reads these very records.
#pragma once

#include <array>

#include <glm/mat3x2.hpp>

#include "glimmer/math/vector.h"

namespace glimmer {

/// Each slot's texture multiplies the parameter of the same name.
enum class TextureSlot : uint8_t { BaseColor, Metallic, Roughness, Emission, Normal, Opacity };
inline constexpr size_t kTextureSlotCount = 6;

struct TextureBinding {
  uint32_t texture = kNone;  ///< Index into Scene::textures.
  uint8_t uv_set = 0;
  uint8_t channel = 0;             ///< Which of red, green, blue and alpha a scalar slot reads.
  glm::mat3x2 uv_transform{1.0f};  ///< Applied to (u, v, 1).

  bool operator==(const TextureBinding&) const = default;
};

enum class AlphaMode : uint8_t {
  Opaque,  ///< Opacity is ignored.
  Mask,    ///< The surface is absent where its opacity is below the cutoff.
  Blend,   ///< Opacity is the fraction of rays that meet the surface.
};

/// material_fields() describes each parameter. Those that glTF has mean what they mean there.
struct MaterialParameters {
  Vec3 base_color{0.8f};
  float metallic = 0.0f;
  float roughness = 0.5f;
  float specular = 1.0f;
  float ior = 1.5f;
  float transmission = 0.0f;
  float diffuse_transmission = 0.0f;
  Vec3 emission_color{1.0f};
  float emission_strength = 0.0f;
  float normal_strength = 1.0f;
  float opacity = 1.0f;
  float alpha_cutoff = 0.5f;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  bool thin_walled = false;
  bool emits_both_sides = false;
  std::array<TextureBinding, kTextureSlotCount> textures{};

  bool operator==(const MaterialParameters&) const = default;

  GLIMMER_HD TextureBinding& texture(TextureSlot slot) { return textures[static_cast<size_t>(slot)]; }
  GLIMMER_HD const TextureBinding& texture(TextureSlot slot) const {
    return textures[static_cast<size_t>(slot)];
  }

  /// The radiance that the surface gives off, before its texture.
  GLIMMER_HD Vec3 emission() const { return emission_color * emission_strength; }
};

}  // namespace glimmer
