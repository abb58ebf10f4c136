#include "glimmer/scene/rig.h"

#include <stdexcept>

#include "glimmer/scene/curves.h"

namespace glimmer {
namespace {

void require_of_rig(bool holds, const char* fault) {
  if (!holds) throw std::invalid_argument(std::string("a rig ") + fault);
}

void check_vertex_frames(const Rig& rig, const Mesh& mesh) {
  const auto check = [&](std::vector<Vec3> VertexFrames::* list, size_t count) {
    require_of_rig((rig.bind.*list).size() == count, "has other vertices than its mesh");
    const size_t displaced = (rig.displacements.*list).size();
    require_of_rig(displaced == 0 || displaced == count * rig.weights.size(),
                   "needs one displacement for each vertex of each morph target");
  };
  check(&VertexFrames::positions, mesh.positions.size());
  check(&VertexFrames::normals, mesh.normals.size());
  check(&VertexFrames::tangents, mesh.tangents.size());
}

void check_bones(const Rig& rig) {
  for (size_t index = 0; index < rig.bones.size(); ++index) {
    const Bone& bone = rig.bones[index];
    require_of_rig(bone.parent == kNone || bone.parent < index, "has a bone that comes before its parent");
    if (bone.animation) check_animation(*bone.animation);
  }
  require_of_rig(rig.mesh_bone < rig.bones.size(), "has no bone for its mesh");
  const NodeAnimation* morphing = rig.bones[rig.mesh_bone].animation.get();
  if (!morphing || rig.weights.empty()) return;
  for (const Track& track : morphing->tracks) {
    require_of_rig(track.weights.times.empty() || curve_width(track.weights) == rig.weights.size(),
                   "needs one weight for each morph target at each key");
  }
}

void check_skin(const Rig& rig, size_t vertex_count) {
  for (const Joint& joint : rig.joints)
    require_of_rig(joint.bone < rig.bones.size(), "has a joint on a bone that it lacks");
  require_of_rig(rig.joints.empty() == rig.influences.empty(),
                 "needs both joints and influences, or neither");
  if (rig.influences.empty()) return;
  require_of_rig(vertex_count > 0 && rig.influences.size() % vertex_count == 0,
                 "needs as many influences for each vertex");
  for (const Influence& influence : rig.influences)
    require_of_rig(influence.joint < rig.joints.size(), "has a vertex on a joint that it lacks");
}

std::vector<Transform> pose_bones(const Rig& rig, const Playback& playback) {
  std::vector<Transform> posed;
  posed.reserve(rig.bones.size());
  for (const Bone& bone : rig.bones) {
    const Transform local =
        bone.animation ? animate(bone.transform, *bone.animation, playback) : bone.transform;
    posed.push_back(bone.parent == kNone ? local : posed[bone.parent] * local);
  }
  return posed;
}

}  // namespace

void check_rig(const Rig& rig, const Mesh& mesh) {
  check_vertex_frames(rig, mesh);
  check_bones(rig);
  check_skin(rig, mesh.positions.size());
}

RigPose pose_rig(const Rig& rig, const Playback& playback) {
  RigPose pose{.weights = rig.weights};
  if (const auto& morphing = rig.bones[rig.mesh_bone].animation)
    animate_weights(pose.weights, *morphing, playback);
  if (rig.joints.empty()) return pose;

  const std::vector<Transform> bones = pose_bones(rig, playback);
  // Only its joints place a skinned mesh, so its own bone is undone. If that flattens it, nothing shows
  // anyway.
  Transform to_mesh = inverse(bones[rig.mesh_bone]);
  if (!is_finite(to_mesh.linear)) to_mesh = {};
  pose.joints.reserve(rig.joints.size());
  for (const Joint& joint : rig.joints)
    pose.joints.push_back(to_mesh * bones[joint.bone] * joint.inverse_bind);
  return pose;
}

}  // namespace glimmer
