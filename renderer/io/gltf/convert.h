// The steps from a Document to the scene.
#pragma once

#include "glimmer/io/gltf/document.h"

namespace glimmer::gltf {

/// Adds the materials, and the textures that they use. Returns each one's index in the scene.
std::vector<uint32_t> add_materials(const Document& document, Import& import);

/// Adds the lights of KHR_lights_punctual. Returns each one's index in the scene, or kNone if it is left out.
std::vector<uint32_t> add_lights(const Document& document, Import& import);

/// Which of those the node carries, or kNone.
uint32_t light_of(const Document& document, const tinygltf::Node& node, Place place,
                  const std::vector<uint32_t>& lights);

/// One primitive of a mesh, as indices into the scene.
struct Surface {
  uint32_t geometry;
  uint32_t material;
};

/// Adds a mesh's geometry when a node first uses it, and only then.
class Meshes {
 public:
  Meshes(const Document& document, Import& import);

  const std::vector<Surface>& surfaces(int mesh);

 private:
  uint32_t material_of(const tinygltf::Primitive& primitive);

  const Document& document_;
  Import& import_;
  std::vector<uint32_t> materials_;
  uint32_t default_material_ = kNone;
  std::map<int, std::vector<Surface>> added_;
};

}  // namespace glimmer::gltf
