// The steps from a Document to the scene.
#pragma once

#include "glimmer/io/gltf/node_tree.h"

namespace glimmer::gltf {

/// The top nodes of the scene that the options choose.
std::vector<uint32_t> choose_scene(const Document& document, const NodeTree& tree, Import& import);

/// Adds the names of KHR_materials_variants. Their assignments come with the nodes.
void add_variants(const Document& document, Import& import);

/// Applies the variant that the options name, if they do.
void choose_variant(Import& import);

/// Adds the materials, and the textures that they use. Returns each one's index in the scene.
std::vector<uint32_t> add_materials(const Document& document, const NodeTree& tree, Import& import);

/// Sets the environment, if the file is Glimmer's own and has one.
void add_environment(const Document& document, Import& import);

/// Adds the lights of KHR_lights_punctual. Returns each one's index in the scene, or kNone if it is left out.
std::vector<uint32_t> add_lights(const Document& document, const NodeTree& tree, Import& import);

/// The light among `lights` that the node carries, or kNone.
uint32_t light_of(const Document& document, const JsonView& node, std::span<const uint32_t> lights);

/// One primitive of a mesh, and its geometry in the scene.
struct Surface {
  JsonView primitive;
  uint32_t geometry = kNone;
};

/// Decodes the meshes of these nodes in parallel, and adds their geometry. Returns the surfaces of each node.
std::vector<std::vector<Surface>> add_meshes(const Document& document, const NodeTree& tree,
                                             std::span<const uint32_t> nodes, Import& import);

/// Adds these nodes, which are in depth-first order, with all that they carry but cameras.
void add_nodes(const Document& document, const NodeTree& tree, std::span<const uint32_t> nodes,
               Import& import);

/// Call it after add_nodes.
void add_cameras(const Document& document, const NodeTree& tree, std::span<const uint32_t> nodes,
                 Import& import);

}  // namespace glimmer::gltf
