// Rigs as morph targets and skins.
#pragma once

#include <optional>

#include "glimmer/io/gltf/write/geometry.h"
#include "glimmer/scene/rig.h"

namespace glimmer::gltf {

/// How a rig's joints can hang from the node that shows it, and so follow that node as they do in the scene.
struct Skeleton {
  uint32_t top = kNone;         ///< The lowest bone that the mesh and all joints are under.
  Transform to_mesh;            ///< From that bone's space.
  std::vector<uint32_t> bones;  ///< Those between it and the joints, parents first.
};

/// Nothing if the mesh's bone moves against the joints, or there are more of them than glTF can number.
std::optional<Skeleton> skeleton_of(const Rig& rig);

/// The geometry's rig, if it has one that glTF can hold.
const Rig* writable_rig(const Geometry& geometry);

/// `mesh` before the rig deforms it.
Mesh in_bind_pose(Mesh mesh, const Rig& rig);

/// Adds the influences and the morph targets to the accessors of that mesh.
void write_rig(const Rig& rig, GeometryAccessors& accessors, Output& output);

uint32_t write_inverse_binds(const Rig& rig, Output& output);

}  // namespace glimmer::gltf
