#include "viewer/panels/light_fields.h"

#include "glimmer/scene/color_temperature.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/controls/limits.h"
#include "viewer/gui/fields.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

/// Returns the factor by which the strength must change, for a new temperature to leave the output as it was.
float edit_light_color(Vec3& color, std::string_view help) {
  color_field({"Colour", help}, color);
  const float before = temperature_of_color(color);
  float kelvin = before;
  slider_field(
      {"Temperature", "Sets the colour to a black body's: 2700 K for a warm bulb, and 6500 K for white."},
      kelvin, kColdestLight, kHottestLight, "%.0f K");
  if (kelvin == before) return 1.0f;
  const float brightness = luminance(std::exchange(color, color_of_temperature(kelvin)));
  return brightness > 0.0f ? brightness / luminance(color) : 1.0f;
}

/// Edits a strength as the amount that a photographer would know, of which one unit of it gives `unit`.
void edit_light_output(const Label& label, const char* format, float unit, float& strength, float lowest,
                       float highest) {
  if (!(unit > 0.0f && is_finite(unit))) return;
  float output = unit * strength;
  log_field(label, output, unit * lowest, unit * highest, 10.0f, format);
  if (output != unit * strength) strength = clamp(output / unit, lowest, highest);
}

void choose_profile(Editor& editor, uint32_t node) {
  const NodeId id = editor.scene().nodes[node].id;
  const auto use = [&editor, id](const PunctualLight& loaded) {
    for (const uint32_t found : find_nodes(editor.scene(), {&id, 1})) {
      if (const uint32_t light = editor.scene().nodes[found].light; light != kNone)
        editor.scene().lights.edit(light) = loaded;
    }
  };
  editor.dialogs.ask_for_file({"Choose an IES profile", {".ies"}},
                              [&editor, use, light = editor.scene().lights[editor.scene().nodes[node].light]](
                                  const std::string& path) {
                                editor.background.run_job("Loading " + path + "…", [use, light, path] {
                                  PunctualLight loaded = light;
                                  load_light_profile(loaded, path);
                                  return [use, loaded] { use(loaded); };
                                });
                              });
}

void edit_profile(Editor& editor, uint32_t node, PunctualLight& light) {
  const Row row({"Profile", "An IES file from a lamp's maker. The lamp points along its node's -z."});
  if (light.profile_path.empty()) {
    if (button("Choose…", {-FLT_MIN, 0.0f})) choose_profile(editor, node);
    return;
  }
  const std::string name = one_line(std::filesystem::path(light.profile_path).filename().native());
  if (button("Clear")) {
    light.profile = nullptr;
    light.profile_path.clear();
  }
  ImGui::SameLine();
  text(name, light.profile ? kMutedColor : kWarningColor);
}

void edit_light(Editor& editor, uint32_t node, PunctualLight& light) {
  const LightKind kind = light.kind;
  choice_field({"Type", "A spot or a directional light shines along its node's -z."}, light.kind,
               {"Point", "Spot", "Directional"});
  const bool is_directional = light.kind == LightKind::Directional;
  if (is_directional != (kind == LightKind::Directional)) light.size = 0.0f;
  light.intensity *= edit_light_color(light.color, "Multiplies the intensity.");
  log_field({"Intensity", is_directional ? "One unit is 683 lux." : "One unit is 683 candela."},
            light.intensity, 0.0f, kMaxLightIntensity, 0.01f);
  if (is_directional) {
    edit_light_output({"Illuminance", "A dull day has 1,000 lux, and the sun 100,000."}, "%.6g lx",
                      kLumensPerUnit * luminance(light.color), light.intensity, 0.0f, kMaxLightIntensity);
    return slider_field({"Size", "The sun is 0.53° across. A larger light has softer shadows."}, light.size,
                        0.0f, 90.0f, "%.2f°");
  }
  edit_light_output({"Output", "A household bulb gives 800 lumens."}, "%.6g lm", lumens_per_intensity(light),
                    light.intensity, 0.0f, kMaxLightIntensity);
  length_field({"Size", "Its diameter. A larger light has softer shadows."}, light.size, 0.0f, 1e6f);
  if (light.kind == LightKind::Point) return edit_profile(editor, node, light);
  slider_field({"Outer cone", "The angle from the axis at which the light ends."}, light.outer_angle, 0.0f,
               180.0f, "%.1f°");
  slider_field({"Inner cone", "The angle at which it starts to fade."}, light.inner_angle, 0.0f,
               light.outer_angle, "%.1f°");
}

/// It is zero if there are too many primitives to add up for each frame.
float area_in_world(const Scene& scene, uint32_t node) {
  constexpr uint32_t kMostPrimitives = 20000;
  const Geometry& geometry = *scene.geometries[scene.nodes[node].geometry];
  if (geometry.primitive_count() > kMostPrimitives) return 0.0f;
  const Transform to_world = node_to_world(scene, node);
  const Mesh* mesh = geometry.as<Mesh>();
  const float growth = std::cbrt(square(determinant(to_world.linear)));
  float area = 0.0f;
  for (uint32_t index = 0; index < geometry.primitive_count(); ++index) {
    if (!mesh) {
      area += growth * geometry.primitive_area(index);
      continue;
    }
    const Triangle t = mesh->triangle(index);
    area += Triangle{to_world.linear * t.a, to_world.linear * t.b, to_world.linear * t.c}.area();
  }
  return area;
}

void edit_emission(MaterialParameters& material, float area) {
  // The emission must not reach zero here, or the node would stop being a light and its fields would vanish
  // in mid-drag.
  constexpr float kMinStrength = 1e-6f;
  const Vec3 color = material.emission_color;
  material.emission_strength *= edit_light_color(
      material.emission_color, "Of its material's emission, and so of all that share the material.");
  if (max_component(material.emission_color) <= 0.0f) material.emission_color = color;
  log_field({"Strength", "Radiance. A larger lamp of the same strength gives more light."},
            material.emission_strength, kMinStrength, kMaxIntensity, 0.01f);
  if (material.has_texture(TextureSlot::Emission)) return;
  const float sides = material.emits_both_sides ? 2.0f : 1.0f;
  edit_light_output({"Output", "Of this object. A household bulb gives 800 lumens."}, "%.6g lm",
                    kLumensPerUnit * kPi * area * sides * luminance(material.emission_color),
                    material.emission_strength, kMinStrength, kMaxIntensity);
}

}  // namespace

void light_fields(Editor& editor, uint32_t node) {
  Scene& scene = editor.scene();
  if (const uint32_t index = scene.nodes[node].light; index != kNone) {
    PunctualLight light = scene.lights[index];
    edit_light(editor, node, light);
    if (light != scene.lights[index]) scene.lights.edit(index) = clamp_light(light);
    return;
  }
  const uint32_t index = scene.nodes[node].material;
  MaterialParameters material = scene.materials[index].parameters;
  edit_emission(material, area_in_world(scene, node));
  if (material != scene.materials[index].parameters) scene.materials.edit(index).parameters = material;
}

}  // namespace glimmer::viewer
