#include "glimmer/scene/material.h"

#include <algorithm>

#include "glimmer/scene/texturing/procedures.h"

namespace glimmer {
namespace {

void clamp_ramp(ColorRamp& ramp) {
  ramp.count = min(ramp.count, ColorRamp::kMostStops);
  const std::span stops(ramp.stops.data(), ramp.count);
  for (RampStop& stop : stops)
    stop = {saturate(stop.position), min(max(stop.color, Vec3(0.0f)), Vec3(1.0f)), saturate(stop.density)};
  std::ranges::stable_sort(stops, {}, &RampStop::position);
}

}  // namespace

MaterialParameters clamp_to_ranges(MaterialParameters parameters) {
  for (const MaterialField& field : material_fields()) {
    if (const auto* number = std::get_if<float MaterialParameters::*>(&field.member)) {
      parameters.** number = clamp(parameters.**number, field.lowest, field.highest);
    } else if (const auto* color = std::get_if<Vec3 MaterialParameters::*>(&field.member)) {
      parameters.** color = min(max(parameters.**color, Vec3(field.lowest)), Vec3(field.highest));
    }
  }
  clamp_ramp(parameters.medium_ramp);
  for (TextureBinding& binding : parameters.textures) {
    if (binding.is_placed()) binding = clamp_binding(binding);
  }
  return parameters;
}

MaterialParameters prepare_for_lookups(const MaterialParameters& parameters) {
  MaterialParameters prepared = clamp_to_ranges(parameters);
  for (TextureBinding& binding : prepared.textures) binding = with_mean(binding);
  prepared.needs_placing = prepared.has_placed_textures();
  const bool is_placed = prepared.needs_placing || prepared.edge_radius > 0.0f;
  if (prepared.is_plain()) prepared.shading_class = is_placed ? ShadingClass::Placed : ShadingClass::Plain;
  return prepared;
}

MaterialParameters lambert(Vec3 color) { return {.base_color = color, .specular = 0.0f}; }

MaterialParameters plastic(Vec3 color, float roughness) {
  return {.base_color = color, .roughness = roughness};
}

MaterialParameters metal(Vec3 color, float roughness) {
  return {.base_color = color, .metallic = 1.0f, .roughness = roughness};
}

MaterialParameters conductor(Vec3 eta, Vec3 k, float roughness) {
  return {.base_color = Vec3(1.0f),
          .metallic = 1.0f,
          .roughness = roughness,
          .complex_ior = true,
          .conductor_eta = eta,
          .conductor_k = k};
}

MaterialParameters glass(float ior, float roughness) {
  return {.base_color = Vec3(1.0f), .roughness = roughness, .ior = ior, .transmission = 1.0f};
}

MaterialParameters emitter(Vec3 radiance) {
  MaterialParameters parameters = lambert(Vec3(0.0f));
  set_emission(parameters, radiance);
  return parameters;
}

MaterialParameters medium(Vec3 absorption, Vec3 scattering, float anisotropy) {
  MaterialParameters parameters{.medium_only = true, .medium_anisotropy = anisotropy};
  set_medium(parameters, absorption, scattering);
  return parameters;
}

void set_medium(MaterialParameters& parameters, Vec3 absorption, Vec3 scattering) {
  const Vec3 extinction = absorption + scattering;
  const float density = max(max_component(extinction), 0.0f);
  parameters.medium_density = density;
  parameters.medium_extinction = density > 0.0f ? extinction / density : Vec3(1.0f);
  parameters.medium_albedo = scattering / max(extinction, Vec3(1e-30f));
}

void set_emission(MaterialParameters& parameters, Vec3 radiance) {
  const float strength = max(max_component(radiance), 0.0f);
  parameters.emission_strength = strength;
  parameters.emission_color = strength > 0.0f ? radiance / strength : Vec3(1.0f);
}

}  // namespace glimmer
