#include "viewer/panels/node_fields.h"

#include "viewer/controls/limits.h"
#include "viewer/gui/fields.h"

namespace glimmer::viewer {
namespace {

void edit_light(PunctualLight& light) {
  choice_field({"Type", "A spot or a directional light shines along its node's -z."}, light.kind,
               {"Point", "Spot", "Directional"});
  color_field({"Colour", "Multiplies the intensity."}, light.color);
  const bool is_directional = light.kind == LightKind::Directional;
  log_field({"Intensity", is_directional ? "One unit is 683 lux." : "One unit is 683 candela."},
            light.intensity, 0.0f, kMaxLightIntensity, 0.01f);
  if (light.kind != LightKind::Spot) return;
  slider_field({"Outer cone", "The angle from the axis at which the light ends."}, light.outer_angle, 0.0f,
               180.0f, "%.1f°");
  slider_field({"Inner cone", "The angle at which it starts to fade."}, light.inner_angle, 0.0f,
               light.outer_angle, "%.1f°");
}

void edit_emission(MaterialParameters& material) {
  // The emission must not reach zero here, or the node would stop being a light and its fields would vanish
  // in mid-drag.
  constexpr float kMinStrength = 1e-6f;
  const Vec3 color = material.emission_color;
  color_field({"Colour", "Of its material's emission, and so of all that share the material."},
              material.emission_color);
  if (max_component(material.emission_color) <= 0.0f) material.emission_color = color;
  log_field({"Strength", "Radiance. A larger lamp of the same strength gives more light."},
            material.emission_strength, kMinStrength, kMaxIntensity, 0.01f);
}

}  // namespace

std::optional<Transform> PoseFields::edit(const Transform& transform, DVec3 parent_origin, float step) {
  if (posed_ != transform) {
    posed_ = transform;
    pose_ = to_pose(posed_);
  }
  Pose pose = pose_;
  point_field({"Position", "Of its origin, in its parent's space."}, pose.position, parent_origin, step);
  point_field({"Rotation", "In degrees about its origin: first z, then x, then y."}, pose.degrees, 0.5f);
  point_field({"Scale", "Along its own axes."}, pose.scale,
              0.005f * max(max_component(magnitudes(pose.scale)), 1e-6f));
  if (pose == pose_) return std::nullopt;

  const bool only_moved = pose.degrees == pose_.degrees && pose.scale == pose_.scale;
  posed_ = only_moved ? Transform{posed_.linear, pose.position} : to_transform(pose);
  pose_ = pose;
  return posed_;
}

void light_fields(Scene& scene, uint32_t node) {
  if (const uint32_t index = scene.nodes[node].light; index != kNone) {
    PunctualLight light = scene.lights[index];
    edit_light(light);
    if (light != scene.lights[index]) scene.lights.edit(index) = clamp_light(light);
    return;
  }
  const uint32_t index = scene.nodes[node].material;
  MaterialParameters material = scene.materials[index].parameters;
  edit_emission(material);
  if (material != scene.materials[index].parameters) scene.materials.edit(index).parameters = material;
}

void visibility_fields(Scene& scene, uint32_t node) {
  const Node& before = scene.nodes[node];
  Visibility visibility = before.visibility;
  heading("Visibility");
  const bool is_point = before.light != kNone && before.geometry == kNone;  // No ray can meet such a light.
  if (!is_point) {
    checkbox_field(
        {"To the camera", "When this is off it still gives light, casts shadows and shows in mirrors."},
        visibility.seen_by_camera);
    checkbox_field({"In reflections", "Whether it shows in mirrors and glossy surfaces, and through glass."},
                   visibility.seen_in_reflections);
  }
  checkbox_field({"Casts shadows", is_point ? "When this is off its light passes through everything."
                                            : "When this is off light passes through it."},
                 visibility.casts_shadows);
  if (visibility != before.visibility) scene.nodes.edit(node).visibility = visibility;
}

}  // namespace glimmer::viewer
