#include "glimmer/scene/material.h"

namespace glimmer {
namespace {

using Parameters = MaterialParameters;

constexpr auto kFields = std::to_array<MaterialField>({
    {.name = "base_color",
     .group = "Surface",
     .label = "Base colour",
     .help = "The colour of diffuse reflection, of metal, and of light that passes through.",
     .member = &Parameters::base_color,
     .slot = TextureSlot::BaseColor},
    {.name = "metallic",
     .group = "Surface",
     .label = "Metallic",
     .help = "0 is a non-metal such as plastic, wood or glass; 1 is bare metal.",
     .member = &Parameters::metallic,
     .slot = TextureSlot::Metallic},
    {.name = "roughness",
     .group = "Surface",
     .label = "Roughness",
     .help = "How blurred reflection and refraction are. 0 is a mirror finish.",
     .member = &Parameters::roughness,
     .slot = TextureSlot::Roughness},
    {.name = "specular",
     .group = "Surface",
     .label = "Specular",
     .help = "The strength of a non-metal's glossy coat. 0 leaves a purely diffuse surface.",
     .member = &Parameters::specular},
    {.name = "ior",
     .group = "Surface",
     .label = "IOR",
     .help = "Index of refraction: water 1.33, glass and most plastics 1.5, diamond 2.42.",
     .member = &Parameters::ior,
     .lowest = 1.0f,
     .highest = 4.0f},
    {.name = "normal_strength",
     .group = "Surface",
     .label = "Normal map",
     .help = "Scales the slopes in the normal map, if there is one.",
     .member = &Parameters::normal_strength,
     .lowest = -4.0f,
     .highest = 4.0f,
     .slot = TextureSlot::Normal},
    {.name = "transmission",
     .group = "Transmission",
     .label = "Glass",
     .help = "The share of a non-metal that refracts light instead of scattering it.",
     .member = &Parameters::transmission},
    {.name = "thin_walled",
     .group = "Transmission",
     .label = "Thin-walled",
     .help = "The surface is a sheet, like a pane or a bubble, and does not bend light.",
     .member = &Parameters::thin_walled},
    {.name = "diffuse_transmission",
     .group = "Transmission",
     .label = "Translucency",
     .help = "The share of diffuse light that leaves by the other side, as with paper or leaves.",
     .member = &Parameters::diffuse_transmission},
    {.name = "emission_color",
     .group = "Emission",
     .label = "Colour",
     .help = "The colour of the light that the surface gives off.",
     .member = &Parameters::emission_color,
     .slot = TextureSlot::Emission},
    {.name = "emission_strength",
     .group = "Emission",
     .label = "Strength",
     .help = "Radiance. 1 is as bright as a white environment of intensity 1.",
     .member = &Parameters::emission_strength,
     .highest = 1e9f,
     .logarithmic = true,
     .unit = "radiance"},
    {.name = "emits_both_sides",
     .group = "Emission",
     .label = "Both sides",
     .help = "The back of the surface gives off light too.",
     .member = &Parameters::emits_both_sides},
    {.name = "alpha_mode",
     .group = "Cut-out",
     .label = "Mode",
     .help = "Opaque ignores opacity, Mask cuts holes below the cutoff, Blend fades the surface.",
     .member = &Parameters::alpha_mode},
    {.name = "opacity",
     .group = "Cut-out",
     .label = "Opacity",
     .help = "How much of the surface is there.",
     .member = &Parameters::opacity,
     .slot = TextureSlot::Opacity},
    {.name = "alpha_cutoff",
     .group = "Cut-out",
     .label = "Cutoff",
     .help = "In Mask mode, the opacity below which the surface is absent.",
     .member = &Parameters::alpha_cutoff},
});

}  // namespace

std::span<const MaterialField> material_fields() { return kFields; }

MaterialParameters clamp_to_ranges(MaterialParameters parameters) {
  for (const MaterialField& field : kFields) {
    if (const auto* number = std::get_if<float Parameters::*>(&field.member)) {
      parameters.** number = clamp(parameters.**number, field.lowest, field.highest);
    } else if (const auto* color = std::get_if<Vec3 Parameters::*>(&field.member)) {
      parameters.** color = min(max(parameters.**color, Vec3(field.lowest)), Vec3(field.highest));
    }
  }
  return parameters;
}

MaterialParameters lambert(Vec3 color) { return {.base_color = color, .specular = 0.0f}; }

MaterialParameters plastic(Vec3 color, float roughness) {
  return {.base_color = color, .roughness = roughness};
}

MaterialParameters metal(Vec3 color, float roughness) {
  return {.base_color = color, .metallic = 1.0f, .roughness = roughness};
}

MaterialParameters glass(float ior, float roughness) {
  return {.base_color = Vec3(1.0f), .roughness = roughness, .ior = ior, .transmission = 1.0f};
}

MaterialParameters emitter(Vec3 radiance) {
  MaterialParameters parameters = lambert(Vec3(0.0f));
  set_emission(parameters, radiance);
  return parameters;
}

void set_emission(MaterialParameters& parameters, Vec3 radiance) {
  const float strength = max(max_component(radiance), 0.0f);
  parameters.emission_strength = strength;
  parameters.emission_color = strength > 0.0f ? radiance / strength : Vec3(1.0f);
}

}  // namespace glimmer
