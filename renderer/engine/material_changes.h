// What an edit of materials or textures means for the rest of a DeviceScene.
#pragma once

#include "glimmer/scene/changes.h"

namespace glimmer {

/// Whether traversal must ask the material if a hit counts.
inline bool is_filtered(const MaterialParameters& material) {
  return material.alpha_mode != AlphaMode::Opaque;
}

struct MaterialChanges {
  bool emission = false;  ///< The light tables are out of date.
  bool tracing = false;   ///< So are the placements of the instances.
};

/// Of the materials that both scenes have.
MaterialChanges compare_materials(const Scene& before, const Scene& after, const SceneChanges& changes);

}  // namespace glimmer
