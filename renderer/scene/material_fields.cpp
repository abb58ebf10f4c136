#include "glimmer/scene/material.h"

namespace glimmer {
namespace {

using Parameters = MaterialParameters;

bool is_anisotropic(const Parameters& p) { return p.anisotropy > 0.0f; }
bool is_measured(const Parameters& p) { return p.complex_ior; }
bool is_translucent(const Parameters& p) { return p.diffuse_transmission > 0.0f; }
bool is_solid(const Parameters& p) { return p.is_solid(); }
bool has_inside(const Parameters& p) {
  return !p.thin_walled && (p.transmission > 0.0f || is_translucent(p));
}
bool has_medium(const Parameters& p) { return p.has_medium(); }
bool has_clearcoat(const Parameters& p) { return p.clearcoat > 0.0f; }
bool has_sheen(const Parameters& p) { return p.sheen_color != Vec3(0.0f); }
bool has_film(const Parameters& p) { return p.iridescence > 0.0f; }
bool has_film_texture(const Parameters& p) {
  return has_film(p) && p.has_texture(TextureSlot::FilmThickness);
}

/// What every field has, and then whichever of a range, a unit, a texture and a condition this one has.
constexpr MaterialField row(std::string_view group, std::string_view label, std::string_view name,
                            MaterialField::Member member, std::string_view help, MaterialField field = {}) {
  field.group = group;
  field.label = label;
  field.name = name;
  field.member = member;
  field.help = help;
  return field;
}

constexpr auto kFields = std::to_array<MaterialField>({
    row("Surface", "Base colour", "base_color", &Parameters::base_color,
        "The colour of diffuse reflection, of metal, and of light that passes through.",
        {.slot = TextureSlot::BaseColor}),
    row("Surface", "Metallic", "metallic", &Parameters::metallic,
        "0 is a non-metal such as plastic, wood or glass; 1 is bare metal.", {.slot = TextureSlot::Metallic}),
    row("Surface", "Roughness", "roughness", &Parameters::roughness,
        "How blurred reflection and refraction are. 0 is a mirror finish.", {.slot = TextureSlot::Roughness}),
    row("Surface", "Specular", "specular", &Parameters::specular,
        "The strength of a non-metal's glossy coat. 0 leaves a purely diffuse surface.",
        {.slot = TextureSlot::Specular}),
    row("Surface", "Specular tint", "specular_color", &Parameters::specular_color,
        "Multiplies the red, green and blue that a non-metal reflects head on.",
        {.highest = 100.0f, .slot = TextureSlot::SpecularColor}),
    row("Surface", "IOR", "ior", &Parameters::ior,
        "Index of refraction: water 1.33, glass and most plastics 1.5, diamond 2.42.",
        {.lowest = 1.0f, .highest = 4.0f}),
    row("Surface", "Normal map", "normal_strength", &Parameters::normal_strength,
        "Scales the slopes in the normal map, if there is one.",
        {.lowest = -4.0f, .highest = 4.0f, .slot = TextureSlot::Normal}),
    row("Surface", "Bump", "bump_height", &Parameters::bump_height,
        "How far white stands above black, if there is a texture of heights. Below 0, it lies deeper.",
        {.lowest = -1e6f, .highest = 1e6f, .logarithmic = true, .unit = "length", .slot = TextureSlot::Bump}),
    row("Surface", "Round edges", "edge_radius", &Parameters::edge_radius,
        "Shades a mesh's sharp edges as if they had this radius. Its outline stays as it is.",
        {.highest = 1e6f, .logarithmic = true, .unit = "length"}),
    row("Surface", "Anisotropy", "anisotropy", &Parameters::anisotropy,
        "Stretches highlights along the tangent, as on brushed metal.", {.slot = TextureSlot::Anisotropy}),
    row("Surface", "Direction", "anisotropy_rotation", &Parameters::anisotropy_rotation,
        "Turns the stretch counter-clockwise from the tangent.",
        {.lowest = -180.0f, .highest = 180.0f, .unit = "degrees", .matters = is_anisotropic}),
    row("Surface", "Measured metal", "complex_ior", &Parameters::complex_ior,
        "The metal reflects by its complex index of refraction, which the base colour then tints."),
    row("Surface", "Metal n", "conductor_eta", &Parameters::conductor_eta,
        "The real part of the index, for red, green and blue.",
        {.lowest = 0.01f, .highest = 100.0f, .matters = is_measured}),
    row("Surface", "Metal k", "conductor_k", &Parameters::conductor_k,
        "The imaginary part of the index, for red, green and blue.",
        {.highest = 100.0f, .matters = is_measured}),
    row("Surface", "Unlit", "unlit", &Parameters::unlit,
        "Shows the base colour as it is, whatever the lighting."),
    row("Surface", "By height", "color_by_height", &Parameters::color_by_height,
        "Colours voxels from blue at the bottom to red at the top, in place of their own colours."),

    row("Transmission", "Glass", "transmission", &Parameters::transmission,
        "The share of a non-metal that refracts light instead of scattering it.",
        {.slot = TextureSlot::Transmission}),
    row("Transmission", "Thin-walled", "thin_walled", &Parameters::thin_walled,
        "The surface is a sheet, like a pane or a bubble, and does not bend light."),
    row("Transmission", "Inner colour", "attenuation_color", &Parameters::attenuation_color,
        "What is left of white light after it has gone the depth below through the solid.",
        {.matters = has_inside}),
    row("Transmission", "Depth", "attenuation_distance", &Parameters::attenuation_distance,
        "How far light goes to take on the inner colour.",
        {.lowest = 1e-6f,
         .highest = 1e9f,
         .logarithmic = true,
         .unit = "scene units",
         .matters = has_inside}),
    row("Transmission", "Dispersion", "dispersion", &Parameters::dispersion,
        "Splits light into colours. 20 over the Abbe number: crown glass 0.33, rutile 2.04.",
        {.highest = 10.0f, .matters = is_solid}),
    row("Transmission", "Nests", "nests", &Parameters::nests,
        "The solid refracts against whatever solid it lies in. Otherwise, always against air.",
        {.matters = is_solid}),
    row("Transmission", "Translucency", "diffuse_transmission", &Parameters::diffuse_transmission,
        "The share of diffuse light that leaves by the other side, as with paper or leaves.",
        {.slot = TextureSlot::DiffuseTransmission}),
    row("Transmission", "Back colour", "diffuse_transmission_color", &Parameters::diffuse_transmission_color,
        "The colour of diffuse light that leaves by the other side.",
        {.slot = TextureSlot::DiffuseTransmissionColor, .matters = is_translucent}),

    row("Medium", "No surface", "medium_only", &Parameters::medium_only,
        "The shape only bounds its medium, like a bank of fog. Its surface is not seen."),
    row("Medium", "Density", "medium_density", &Parameters::medium_density,
        "Collisions for each unit that light goes through a solid, fog, or a grid whose value is 1.",
        {.highest = 1e9f, .logarithmic = true, .unit = "per scene unit"}),
    row("Medium", "By colour", "medium_extinction", &Parameters::medium_extinction,
        "Multiplies the density for red, green and blue light. Air stops blue most.",
        {.matters = has_medium}),
    row("Medium", "Albedo", "medium_albedo", &Parameters::medium_albedo,
        "The share of light that a collision scatters. The rest is absorbed.", {.matters = has_medium}),
    row("Medium", "Anisotropy", "medium_anisotropy", &Parameters::medium_anisotropy,
        "Henyey-Greenstein's g: 0 scatters evenly, 0.85 onward as clouds do, and below 0 back.",
        {.lowest = -0.99f, .highest = 0.99f, .matters = has_medium}),
    row("Medium", "Glow colour", "medium_emission_color", &Parameters::medium_emission_color,
        "The colour of the light that the medium gives off.", {.matters = has_medium}),
    row("Medium", "Glow", "medium_emission_strength", &Parameters::medium_emission_strength,
        "The radiance deep inside. A medium glows as far as it absorbs, so not at an albedo of 1.",
        {.highest = 1e9f, .logarithmic = true, .unit = "radiance", .matters = has_medium}),

    row("Clearcoat", "Amount", "clearcoat", &Parameters::clearcoat,
        "A layer of varnish over everything else, as on car paint.", {.slot = TextureSlot::Clearcoat}),
    row("Clearcoat", "Roughness", "clearcoat_roughness", &Parameters::clearcoat_roughness,
        "How blurred the varnish's reflection is.",
        {.slot = TextureSlot::ClearcoatRoughness, .matters = has_clearcoat}),
    row("Clearcoat", "Normal map", "clearcoat_normal_strength", &Parameters::clearcoat_normal_strength,
        "Scales the slopes in the varnish's own normal map, if there is one.",
        {.lowest = -4.0f, .highest = 4.0f, .slot = TextureSlot::ClearcoatNormal, .matters = has_clearcoat}),

    row("Sheen", "Colour", "sheen_color", &Parameters::sheen_color,
        "The soft rim of cloth such as velvet. Black is none.", {.slot = TextureSlot::SheenColor}),
    row("Sheen", "Roughness", "sheen_roughness", &Parameters::sheen_roughness,
        "How far the sheen spreads in from the silhouette.",
        {.slot = TextureSlot::SheenRoughness, .matters = has_sheen}),

    row("Iridescence", "Amount", "iridescence", &Parameters::iridescence,
        "A thin film that colours reflections, as on a soap bubble.", {.slot = TextureSlot::Iridescence}),
    row("Iridescence", "IOR", "film_ior", &Parameters::film_ior, "The film's index of refraction.",
        {.lowest = 1.0f, .highest = 4.0f, .matters = has_film}),
    row("Iridescence", "Thickness", "film_thickness", &Parameters::film_thickness,
        "In nanometres. It sets the hue; above 1000 or so, the colours fade.",
        {.highest = 3000.0f, .unit = "nm", .slot = TextureSlot::FilmThickness, .matters = has_film}),
    row("Iridescence", "At black", "film_thickness_low", &Parameters::film_thickness_low,
        "The thickness where its texture is black.",
        {.highest = 3000.0f, .unit = "nm", .matters = has_film_texture}),

    row("Emission", "Colour", "emission_color", &Parameters::emission_color,
        "The colour of the light that the surface gives off.", {.slot = TextureSlot::Emission}),
    row("Emission", "Strength", "emission_strength", &Parameters::emission_strength,
        "Radiance. 1 is as bright as a white environment of intensity 1.",
        {.highest = 1e9f, .logarithmic = true, .unit = "radiance"}),
    row("Emission", "Both sides", "emits_both_sides", &Parameters::emits_both_sides,
        "The back of the surface gives off light too."),

    row("Cut-out", "Mode", "alpha_mode", &Parameters::alpha_mode,
        "Opaque ignores opacity, Mask cuts holes below the cutoff, Blend fades the surface."),
    row("Cut-out", "Opacity", "opacity", &Parameters::opacity, "How much of the surface is there.",
        {.slot = TextureSlot::Opacity}),
    row("Cut-out", "Cutoff", "alpha_cutoff", &Parameters::alpha_cutoff,
        "In Mask mode, the opacity below which the surface is absent."),
    row("Cut-out", "Show back", "double_sided", &Parameters::double_sided,
        "Otherwise the camera sees through the back of the surface, though light does not pass."),
});

}  // namespace

std::span<const MaterialField> material_fields() { return kFields; }

}  // namespace glimmer
