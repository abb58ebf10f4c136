#include "viewer/panels/pose_fields.h"

#include "viewer/gui/widgets.h"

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

}  // namespace glimmer::viewer
