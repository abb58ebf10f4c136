// What deforms a mesh: morph targets and then a skin. A rig holds its own skeleton, so its pose depends on
// the playback alone, and the nodes that show it can be moved, copied and deleted like any others.
#pragma once

#include "glimmer/scene/animation.h"

namespace glimmer {

/// Values for vertices. Each list is empty, or has one for every vertex (of every target in turn).
struct VertexFrames {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec3> tangents;
};

struct alignas(8) Influence {
  uint32_t joint = 0;
  float weight = 0.0f;
};

struct Bone {
  uint32_t parent = kNone;  ///< Always lower than the bone's own index.
  Transform transform;      ///< As a node's.
  std::shared_ptr<const NodeAnimation> animation;
};

struct Joint {
  uint32_t bone = 0;
  Transform inverse_bind;
};

struct Rig {
  VertexFrames bind;           ///< Before any deformation. It has what the mesh has.
  VertexFrames displacements;  ///< Of the morph targets.
  std::vector<float> weights;  ///< One for each morph target; they hold where no track says otherwise.

  std::vector<Bone> bones;
  uint32_t mesh_bone = 0;  ///< Its tracks give the morph weights, and the result is in its space.
  std::vector<Joint> joints;
  std::vector<Influence> influences;  ///< The same number for each vertex in turn. Their sum need not be 1.
};

struct RigPose {
  std::vector<float> weights;
  std::vector<Transform> joints;  ///< From the bind pose to the mesh's space.

  bool operator==(const RigPose&) const = default;
};

/// Throws std::invalid_argument if a length or an index in the rig is wrong.
void check_rig(const Rig& rig, const Mesh& mesh);

/// As the shutter opens.
RigPose pose_rig(const Rig& rig, const Playback& playback);

}  // namespace glimmer
