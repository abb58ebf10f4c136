#include "viewer/materials/presets.h"

#include <vector>

namespace glimmer::viewer {
namespace {

using Parameters = MaterialParameters;

/// The base with one parameter changed.
template <class T>
Parameters with(Parameters base, T Parameters::* member, T value) {
  base.*member = value;
  return base;
}

Parameters pane(float ior) { return with(glass(ior), &Parameters::thin_walled, true); }

Parameters car_paint(Vec3 color, float metallic) {
  return {.base_color = color,
          .metallic = metallic,
          .roughness = 0.38f,
          .clearcoat = 1.0f,
          .clearcoat_roughness = 0.02f};
}

Parameters cloth(Vec3 color, Vec3 sheen, float sheen_roughness) {
  return {.base_color = color,
          .roughness = 1.0f,
          .specular = 0.0f,
          .sheen_color = sheen,
          .sheen_roughness = sheen_roughness};
}

Parameters vapour(float depth, Vec3 albedo, float anisotropy) {
  return {
      .medium_only = true, .medium_density = depth, .medium_albedo = albedo, .medium_anisotropy = anisotropy};
}

Parameters flame() {
  Parameters flame = vapour(8.0f, Vec3(0.1f), 0.0f);
  flame.medium_emission_color = {1.0f, 0.6f, 0.25f};
  flame.medium_emission_strength = 3.0f;
  flame.medium_ramp = {3,
                       {{{0.05f, {0.02f, 0.004f, 0.0f}}, {0.35f, {0.5f, 0.12f, 0.02f}}, {0.9f, Vec3(1.0f)}}}};
  return flame;
}

/// This uses diffuse transmission because lights can be sampled from such a surface, and cannot from under a
/// glassy one.
Parameters waxy(float depth, Vec3 albedo, float roughness) {
  return {.base_color = Vec3(1.0f),
          .roughness = roughness,
          .ior = 1.45f,
          .diffuse_transmission = 1.0f,
          .medium_density = depth,
          .medium_albedo = albedo};
}

Parameters jade() {
  Parameters jade = glass(1.6f, 0.15f);
  set_medium(jade, {2.2f, 0.25f, 1.3f}, Vec3(5.0f));
  return jade;
}

std::vector<Preset> list_presets() {
  return {
      {"Metal", "Gold", metal({1.0f, 0.77f, 0.34f}, 0.15f)},
      {"Metal", "Silver", metal({0.97f, 0.96f, 0.92f}, 0.1f)},
      {"Metal", "Copper", metal({0.95f, 0.64f, 0.54f}, 0.2f)},
      {"Metal", "Brass", metal({0.91f, 0.78f, 0.42f}, 0.25f)},
      {"Metal", "Chrome", metal({0.55f, 0.56f, 0.55f}, 0.02f)},
      {"Metal", "Aluminium", metal({0.91f, 0.92f, 0.92f}, 0.35f)},
      {"Metal", "Brushed steel", with(metal({0.62f, 0.62f, 0.6f}, 0.25f), &Parameters::anisotropy, 0.7f)},
      {"Metal", "Cast iron", metal(Vec3(0.18f), 0.6f)},

      {"Glass", "Clear glass", glass(1.5f)},
      {"Glass", "Frosted glass", glass(1.5f, 0.3f)},
      {"Glass", "Green glass", with(glass(1.5f), &Parameters::base_color, Vec3(0.5f, 0.85f, 0.55f))},
      {"Glass", "Window pane", pane(1.5f)},
      {"Glass", "Water", glass(1.33f)},
      {"Glass", "Diamond", with(glass(2.42f), &Parameters::dispersion, 0.36f)},
      {"Glass", "Soap bubble", with(pane(1.0f), &Parameters::iridescence, 1.0f)},

      {"Plastic", "Glossy white", plastic(Vec3(0.8f), 0.08f)},
      {"Plastic", "Glossy red", plastic({0.6f, 0.02f, 0.02f}, 0.08f)},
      {"Plastic", "Satin blue", plastic({0.03f, 0.13f, 0.55f}, 0.35f)},
      {"Plastic", "Matte black", plastic(Vec3(0.02f), 0.55f)},
      {"Plastic", "Rubber", with(plastic(Vec3(0.025f), 0.85f), &Parameters::specular, 0.5f)},
      {"Plastic", "Milky plastic", with(plastic(Vec3(0.85f), 0.3f), &Parameters::diffuse_transmission, 0.5f)},

      {"Car paint", "Racing red", car_paint({0.55f, 0.01f, 0.01f}, 0.0f)},
      {"Car paint", "Piano black", with(car_paint(Vec3(0.005f), 0.0f), &Parameters::specular, 0.0f)},
      {"Car paint", "Metallic blue", car_paint({0.02f, 0.1f, 0.45f}, 0.9f)},
      {"Car paint", "Metallic silver", car_paint({0.6f, 0.62f, 0.65f}, 0.9f)},
      {"Car paint", "Pearl white", with(car_paint(Vec3(0.8f), 0.3f), &Parameters::iridescence, 0.5f)},

      {"Fabric", "Cotton", cloth({0.75f, 0.73f, 0.68f}, Vec3(0.2f), 0.8f)},
      {"Fabric", "Denim", cloth({0.03f, 0.07f, 0.17f}, {0.15f, 0.2f, 0.3f}, 0.7f)},
      {"Fabric", "Velvet", cloth({0.12f, 0.003f, 0.015f}, {0.9f, 0.2f, 0.25f}, 0.4f)},
      {"Fabric",
       "Satin",
       {.base_color = {0.7f, 0.5f, 0.35f}, .metallic = 0.5f, .roughness = 0.4f, .anisotropy = 0.7f}},
      {"Fabric", "Leather", plastic({0.13f, 0.05f, 0.02f}, 0.45f)},

      {"Medium", "Fog", vapour(1.0f, Vec3(0.95f), 0.4f)},
      {"Medium", "Smoke", vapour(20.0f, Vec3(0.45f), 0.2f)},
      {"Medium", "Cloud", vapour(20.0f, Vec3(1.0f), 0.4f)},
      {"Medium", "Flame", flame()},
      {"Medium", "Wax", waxy(8.0f, {0.99f, 0.93f, 0.72f}, 0.35f)},
      {"Medium", "Milk", waxy(15.0f, {1.0f, 0.998f, 0.985f}, 0.05f)},
      {"Medium", "Jade", jade()},
  };
}

}  // namespace

std::span<const Preset> material_presets() {
  static const std::vector<Preset> presets = list_presets();
  return presets;
}

MaterialParameters apply_preset(const MaterialParameters& material, const Preset& preset,
                                const MaterialUsers& users) {
  MaterialParameters result = preset.parameters;
  if (users.size > 0.0f) result.medium_density /= users.size;
  if (users.highest_value > 0.0f) result.medium_density /= users.highest_value;
  result.normal_strength = material.normal_strength;
  result.texture(TextureSlot::Normal) = material.texture(TextureSlot::Normal);
  // Plain blending is dropped, because files mostly use it to imitate glass and it would leave a new metal
  // see-through.
  if (material.alpha_mode == AlphaMode::Mask || material.has_texture(TextureSlot::Opacity)) {
    result.alpha_mode = material.alpha_mode;
    result.opacity = material.opacity;
    result.alpha_cutoff = material.alpha_cutoff;
    result.texture(TextureSlot::Opacity) = material.texture(TextureSlot::Opacity);
  }
  return clamp_to_ranges(result);
}

Vec3 swatch_color(const MaterialParameters& material) {
  if (material.emission() != Vec3(0.0f)) return material.emission_color;
  if (!material.has_medium()) return material.base_color;
  return material.medium_emission_strength > 0.0f ? material.medium_emission_color : material.medium_albedo;
}

}  // namespace glimmer::viewer
