// Skins and morph targets as rigs.
#pragma once

#include "glimmer/io/gltf/node_tree.h"
#include "glimmer/io/gltf/primitive.h"
#include "glimmer/scene/rig.h"

namespace glimmer::gltf {

/// The part of a rig that all the primitives of a node's mesh share, which is all but the vertex data. Morph
/// targets are left out if their weights are always zero.
Rig read_skeleton(const Document& document, const NodeTree& tree, uint32_t node);

/// The skeleton with what one primitive adds to it, except for the bind pose. `mesh` is that primitive's.
Rig read_rig(const Document& document, Rig skeleton, const Primitive& primitive, const Mesh& mesh,
             const JsonView& place);

/// Whether any clip changes the rig's pose.
bool is_animated(const Rig& rig);

/// Makes `mesh` the rig's bind pose, and returns it as it stands while nothing plays.
Mesh bind_mesh(Mesh mesh, Rig& rig);

}  // namespace glimmer::gltf
