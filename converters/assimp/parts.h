// The steps from Assimp's scene to a GLB file.
#pragma once

#include "assimp/hierarchy.h"

namespace glimmer::converters {

/// Returns each material's index in the GLB file, or kNone if no mesh uses it.
std::vector<uint32_t> add_materials(const ImportedFile& file, GlbWriter& glb);

/// With their skins and morph targets.
void add_meshes(const ImportedFile& file, const Hierarchy& hierarchy, std::span<const uint32_t> materials,
                GlbWriter& glb);

void add_cameras(const ImportedFile& file, const Hierarchy& hierarchy, GlbWriter& glb);
void add_lights(const ImportedFile& file, const Hierarchy& hierarchy, GlbWriter& glb);
void add_animations(const ImportedFile& file, const Hierarchy& hierarchy, GlbWriter& glb);

/// The largest number of morph targets that any of the node's meshes has.
inline uint32_t morph_target_count(const aiScene& scene, const aiNode& node) {
  uint32_t count = 0;
  for (const uint32_t mesh : std::span(node.mMeshes, node.mNumMeshes))
    count = std::max(count, scene.mMeshes[mesh]->mNumAnimMeshes);
  return count;
}

}  // namespace glimmer::converters
