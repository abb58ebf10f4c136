// The steps from the scene to an Output.
#pragma once

#include "glimmer/io/gltf/write/output.h"
#include "glimmer/scene/scene.h"

namespace glimmer::gltf {

/// Writes every material, at the index that it has in the scene, and the textures that they use.
void write_materials(const Scene& scene, Output& output);

/// How many sets of texture coordinates a mesh needs for the material as it is written.
uint32_t uv_sets_needed(const MaterialParameters& material);

/// Returns the mesh of each node, or kNone.
std::vector<uint32_t> write_meshes(const Scene& scene, Output& output);

/// Writes the nodes with their skins and animations, and the cameras. Returns the roots.
Json write_nodes(const Scene& scene, std::span<const uint32_t> meshes, Output& output);

/// The lights of KHR_lights_punctual, at the indices that they have in the scene.
Json write_lights(const Scene& scene, Output& output);

}  // namespace glimmer::gltf
