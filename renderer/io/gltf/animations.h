// The file's animations as clips, and as tracks on its nodes.
#pragma once

#include "glimmer/io/gltf/node_tree.h"

namespace glimmer::gltf {

/// Gives the tree's nodes their tracks. A damaged animation is left out, with a warning.
void read_animations(const Document& document, NodeTree& tree, Import& import);

/// Whether any track changes the node's transform, or its morph weights.
bool moves(const Track& track);
bool moves(const std::shared_ptr<const NodeAnimation>& animation);
bool morphs(const std::shared_ptr<const NodeAnimation>& animation);
/// Whether any track shows or hides it.
bool blinks(const std::shared_ptr<const NodeAnimation>& animation);

/// The largest number of morph targets that any of the mesh's primitives has.
size_t morph_target_count(const JsonView& mesh);

}  // namespace glimmer::gltf
