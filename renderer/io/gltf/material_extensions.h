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
    {"anisotropy", "anisotropyStrength", &MaterialParameters::anisotropy, 0.0f},
    {"clearcoat", "clearcoatFactor", &MaterialParameters::clearcoat, 0.0f},
    {"clearcoat", "clearcoatRoughnessFactor", &MaterialParameters::clearcoat_roughness, 0.0f},
    {"diffuse_transmission", "diffuseTransmissionFactor", &MaterialParameters::diffuse_transmission, 0.0f},
    {"diffuse_transmission", "diffuseTransmissionColorFactor",
     &MaterialParameters::diffuse_transmission_color, 1.0f},
    {"dispersion", "dispersion", &MaterialParameters::dispersion, 0.0f},
    {"ior", "ior", &MaterialParameters::ior, 1.5f},
    {"iridescence", "iridescenceFactor", &MaterialParameters::iridescence, 0.0f},
    {"iridescence", "iridescenceIor", &MaterialParameters::film_ior, 1.3f},
    {"iridescence", "iridescenceThicknessMinimum", &MaterialParameters::film_thickness_low, 100.0f},
    {"iridescence", "iridescenceThicknessMaximum", &MaterialParameters::film_thickness, 400.0f},
    {"sheen", "sheenColorFactor", &MaterialParameters::sheen_color, 0.0f},
    {"sheen", "sheenRoughnessFactor", &MaterialParameters::sheen_roughness, 0.0f},
    {"specular", "specularFactor", &MaterialParameters::specular, 1.0f},
    {"specular", "specularColorFactor", &MaterialParameters::specular_color, 1.0f},
    {"transmission", "transmissionFactor", &MaterialParameters::transmission, 0.0f},
    {"volume", "attenuationColor", &MaterialParameters::attenuation_color, 1.0f},
    {"volume", "attenuationDistance", &MaterialParameters::attenuation_distance, 1.0f},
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
    {"anisotropy", "anisotropyTexture", TextureSlot::Anisotropy},
    {"clearcoat", "clearcoatTexture", TextureSlot::Clearcoat, Channel::Red},
    {"clearcoat", "clearcoatRoughnessTexture", TextureSlot::ClearcoatRoughness, Channel::Green},
    {"clearcoat", "clearcoatNormalTexture", TextureSlot::ClearcoatNormal},
    {"diffuse_transmission", "diffuseTransmissionTexture", TextureSlot::DiffuseTransmission, Channel::Alpha},
    {"diffuse_transmission",
     "diffuseTransmissionColorTexture",
     TextureSlot::DiffuseTransmissionColor,
     {},
     true},
    {"iridescence", "iridescenceTexture", TextureSlot::Iridescence, Channel::Red},
    {"iridescence", "iridescenceThicknessTexture", TextureSlot::FilmThickness, Channel::Green},
    {"sheen", "sheenColorTexture", TextureSlot::SheenColor, {}, true},
    {"sheen", "sheenRoughnessTexture", TextureSlot::SheenRoughness, Channel::Alpha},
    {"specular", "specularTexture", TextureSlot::Specular, Channel::Alpha},
    {"specular", "specularColorTexture", TextureSlot::SpecularColor, {}, true},
    {"transmission", "transmissionTexture", TextureSlot::Transmission, Channel::Red},
});

}  // namespace glimmer::gltf
