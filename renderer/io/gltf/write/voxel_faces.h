#pragma once

#include <optional>

#include "glimmer/scene/geometry.h"

namespace glimmer::gltf {

/// Two triangles for each face that no neighbour covers. Nothing if there are more than 4 million.
std::optional<Mesh> voxel_faces(const VoxelTree& tree);

}  // namespace glimmer::gltf
