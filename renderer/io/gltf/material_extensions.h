// Where each of the material's fields is found in glTF's KHR_materials_ extensions.
#pragma once

#include <array>
#include <optional>
#include <variant>

#include "glimmer/scene/material_parameters.h"

namespace glimmer::gltf {

/// A number or a colour that is taken as it stands.
struct ExtensionFactor {
  const char* extension;
  const char* key;
  std::variant<float MaterialParameters::*, Vec3 MaterialParameters::*> member;
  float fallback;
};

inline constexpr auto kExtensionFactors = std::to_array<ExtensionFactor>({
    {"KHR_materials_anisotropy", "anisotropyStrength", &MaterialParameters::anisotropy, 0.0f},
    {"KHR_materials_clearcoat", "clearcoatFactor", &MaterialParameters::clearcoat, 0.0f},
    {"KHR_materials_clearcoat", "clearcoatRoughnessFactor", &MaterialParameters::clearcoat_roughness, 0.0f},
    {"KHR_materials_diffuse_transmission", "diffuseTransmissionFactor",
     &MaterialParameters::diffuse_transmission, 0.0f},
    {"KHR_materials_diffuse_transmission", "diffuseTransmissionColorFactor",
     &MaterialParameters::diffuse_transmission_color, 1.0f},
    {"KHR_materials_dispersion", "dispersion", &MaterialParameters::dispersion, 0.0f},
    {"KHR_materials_ior", "ior", &MaterialParameters::ior, 1.5f},
    {"KHR_materials_iridescence", "iridescenceFactor", &MaterialParameters::iridescence, 0.0f},
    {"KHR_materials_iridescence", "iridescenceIor", &MaterialParameters::film_ior, 1.3f},
    {"KHR_materials_iridescence", "iridescenceThicknessMinimum", &MaterialParameters::film_thickness_low,
     100.0f},
    {"KHR_materials_iridescence", "iridescenceThicknessMaximum", &MaterialParameters::film_thickness, 400.0f},
    {"KHR_materials_sheen", "sheenColorFactor", &MaterialParameters::sheen_color, 0.0f},
    {"KHR_materials_sheen", "sheenRoughnessFactor", &MaterialParameters::sheen_roughness, 0.0f},
    {"KHR_materials_specular", "specularFactor", &MaterialParameters::specular, 1.0f},
    {"KHR_materials_specular", "specularColorFactor", &MaterialParameters::specular_color, 1.0f},
    {"KHR_materials_transmission", "transmissionFactor", &MaterialParameters::transmission, 0.0f},
    {"KHR_materials_volume", "attenuationColor", &MaterialParameters::attenuation_color, 1.0f},
    {"KHR_materials_volume", "attenuationDistance", &MaterialParameters::attenuation_distance, 1.0f},
});

enum class Channel : uint8_t { Red, Green, Blue, Alpha };

struct ExtensionTexture {
  const char* extension;
  const char* key;
  TextureSlot slot;
  std::optional<Channel> channel;  ///< Nothing for a slot that reads red, green and blue.
  bool srgb = false;
};

inline constexpr auto kExtensionTextures = std::to_array<ExtensionTexture>({
    {"KHR_materials_anisotropy", "anisotropyTexture", TextureSlot::Anisotropy},
    {"KHR_materials_clearcoat", "clearcoatTexture", TextureSlot::Clearcoat, Channel::Red},
    {"KHR_materials_clearcoat", "clearcoatRoughnessTexture", TextureSlot::ClearcoatRoughness, Channel::Green},
    {"KHR_materials_clearcoat", "clearcoatNormalTexture", TextureSlot::ClearcoatNormal},
    {"KHR_materials_diffuse_transmission", "diffuseTransmissionTexture", TextureSlot::DiffuseTransmission,
     Channel::Alpha},
    {"KHR_materials_diffuse_transmission",
     "diffuseTransmissionColorTexture",
     TextureSlot::DiffuseTransmissionColor,
     {},
     true},
    {"KHR_materials_iridescence", "iridescenceTexture", TextureSlot::Iridescence, Channel::Red},
    {"KHR_materials_iridescence", "iridescenceThicknessTexture", TextureSlot::FilmThickness, Channel::Green},
    {"KHR_materials_sheen", "sheenColorTexture", TextureSlot::SheenColor, {}, true},
    {"KHR_materials_sheen", "sheenRoughnessTexture", TextureSlot::SheenRoughness, Channel::Alpha},
    {"KHR_materials_specular", "specularTexture", TextureSlot::Specular, Channel::Alpha},
    {"KHR_materials_specular", "specularColorTexture", TextureSlot::SpecularColor, {}, true},
    {"KHR_materials_transmission", "transmissionTexture", TextureSlot::Transmission, Channel::Red},
});

}  // namespace glimmer::gltf
