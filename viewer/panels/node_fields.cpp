#include "viewer/panels/node_fields.h"

#include "viewer/gui/fields.h"

namespace glimmer::viewer {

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
