#pragma once

#include "glimmer/scene/geometry.h"
#include "glimmer/scene/rig.h"

namespace glimmer {

/// Gives a mesh the tangents of MikkTSpace (Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008),
/// against which normal maps are baked. A vertex that needs several tangents, as on the seam of mirrored UVs,
/// is copied to the end of the mesh. `rig`, which has no bind pose yet, gets those copies too, and tangents
/// for its morph targets.
///
/// Nothing changes if the mesh has tangents or lacks normals or UVs. A faceted mesh needs none, since the
/// tangent that shading takes from each triangle is then the same.
void generate_tangents(Mesh& mesh, uint32_t uv_set, Rig* rig = nullptr);

}  // namespace glimmer
