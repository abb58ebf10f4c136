#pragma once

#include "glimmer/io/gltf/node_tree.h"
#include "glimmer/io/gltf/primitive.h"

namespace glimmer::gltf {

/// The shape that a node gives its mesh while no animation plays.
struct Pose {
  std::vector<float> morph_weights;
  std::vector<Transform> joints;  ///< From the mesh's space to the node's. Empty without a skin.
};

Pose pose_of(const Document& document, const NodeTree& tree, uint32_t node);

/// The primitive's mesh, morphed and then skinned.
Mesh posed_mesh(const Primitive& primitive, const Pose& pose, const Json& place);

}  // namespace glimmer::gltf
