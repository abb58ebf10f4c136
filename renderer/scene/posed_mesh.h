#pragma once

#include "glimmer/scene/rig.h"

namespace glimmer {

/// `mesh` with the rig's vertices, morphed and then skinned, on the host. The rig must fit it.
Mesh posed_mesh(Mesh mesh, const Rig& rig, const RigPose& pose);

}  // namespace glimmer
