// The principled material as plain data. The device reads these very records.
#pragma once

#include <algorithm>
#include <array>

#include "glimmer/scene/color_ramp.h"
#include "glimmer/scene/texturing/binding.h"

namespace glimmer {

/// A slot's texture multiplies the parameter of the same name, unless it says otherwise here.
enum class TextureSlot : uint8_t {
  BaseColor,
  Metallic,
  Roughness,
  Emission,
  Normal,  ///< A tangent-space normal map.
  Opacity,
  Specular,
  SpecularColor,
  Anisotropy,  ///< Red and green give a direction, and blue multiplies.
  Transmission,
  DiffuseTransmission,
  DiffuseTransmissionColor,
  Clearcoat,
  ClearcoatRoughness,
  ClearcoatNormal,  ///< A tangent-space normal map.
  SheenColor,
  SheenRoughness,
  Iridescence,
  FilmThickness,  ///< Blends from film_thickness_low to film_thickness.
  Bump,           ///< Heights, of which white is bump_height.
};
inline constexpr size_t kTextureSlotCount = static_cast<size_t>(TextureSlot::Bump) + 1;

enum class AlphaMode : uint8_t {
  Opaque,  ///< Opacity is ignored.
  Mask,    ///< The surface is absent where its opacity is below the cutoff.
  Blend,   ///< Opacity is the fraction of rays that meet the surface.
};

/// Which kernel shades a material. Each has only the code that its class needs.
enum class ShadingClass : uint8_t {
  Plain,
  Placed,  ///< Plain, but for its placed textures, bump or rounded edges.
  Layered,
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
  bool unlit = false;
  bool complex_ior = false;
  bool nests = true;
  bool double_sided = true;
  // The device's copy keeps these two at hand.
  bool needs_placing = false;  ///< has_placed_textures()
  ShadingClass shading_class = ShadingClass::Layered;
  Vec3 specular_color{1.0f};
  float anisotropy = 0.0f;
  float clearcoat = 0.0f;
  float iridescence = 0.0f;
  Vec3 sheen_color{0.0f};
  float sheen_roughness = 0.5f;
  float anisotropy_rotation = 0.0f;
  float clearcoat_roughness = 0.0f;
  float clearcoat_normal_strength = 1.0f;
  float film_ior = 1.3f;
  float film_thickness = 400.0f;
  float film_thickness_low = 100.0f;
  Vec3 conductor_eta{0.143f, 0.375f, 1.442f};  ///< Gold's, as is conductor_k.
  Vec3 conductor_k{3.983f, 2.386f, 1.603f};
  Vec3 diffuse_transmission_color{1.0f};
  Vec3 attenuation_color{1.0f};
  float attenuation_distance = 1.0f;
  float dispersion = 0.0f;
  float bump_height = 0.001f;
  float edge_radius = 0.0f;
  std::array<TextureBinding, kTextureSlotCount> textures{};
  bool color_by_height = false;
  bool medium_only = false;
  float medium_density = 0.0f;
  Vec3 medium_extinction{1.0f};
  Vec3 medium_albedo{0.9f};
  float medium_anisotropy = 0.0f;
  Vec3 medium_emission_color{1.0f};
  float medium_emission_strength = 0.0f;
  ColorRamp medium_ramp;  ///< Over a grid's values, from zero to the highest.

  bool operator==(const MaterialParameters&) const = default;

  GLIMMER_HD TextureBinding& texture(TextureSlot slot) { return textures[static_cast<size_t>(slot)]; }
  GLIMMER_HD const TextureBinding& texture(TextureSlot slot) const {
    return textures[static_cast<size_t>(slot)];
  }

  /// The radiance that the surface gives off, before its texture.
  GLIMMER_HD Vec3 emission() const {
    return unlit || medium_only ? Vec3(0.0f) : emission_color * emission_strength;
  }

  GLIMMER_HD bool has_texture(TextureSlot slot) const { return !texture(slot).empty(); }
  GLIMMER_HD bool is_placed(TextureSlot slot) const { return texture(slot).is_placed(); }
  /// Bump counts, since it also needs the kernels that can read a texture anywhere.
  bool has_placed_textures() const {
    return has_texture(TextureSlot::Bump) || std::ranges::any_of(textures, &TextureBinding::is_placed);
  }
  bool reads_uvs() const { return std::ranges::any_of(textures, &TextureBinding::reads_uvs); }

  GLIMMER_HD bool absorbs() const { return attenuation_color != Vec3(1.0f); }
  GLIMMER_HD bool has_medium() const { return medium_density > 0.0f; }

  /// Whether the surface bounds a volume that light can enter.
  GLIMMER_HD bool is_solid() const {
    if (thin_walled || medium_only) return false;
    return transmission > 0.0f || (diffuse_transmission > 0.0f && (absorbs() || has_medium()));
  }

  /// Whether the camera sees through the back of the surface. A solid needs its back, to end there.
  GLIMMER_HD bool culls_back() const { return !double_sided && !is_solid(); }

  /// Whether it is an opaque mix of metal and plastic and nothing more, which lighter kernels can shade.
  GLIMMER_HD bool is_plain() const {
    const float extras =
        transmission + diffuse_transmission + anisotropy + clearcoat + iridescence + sum(sheen_color);
    return extras == 0.0f && !unlit && !complex_ior && specular_color == Vec3(1.0f) &&
           !has_texture(TextureSlot::Specular) && !has_texture(TextureSlot::SpecularColor);
  }
};

}  // namespace glimmer
