// What an edit of materials or textures means for the rest of a DeviceScene.
#pragma once

#include "glimmer/accel/leaf.h"
#include "glimmer/scene/changes.h"

namespace glimmer {

/// About which hits traversal must ask the material if they count.
inline Filtering filtering_of(const MaterialParameters& material) {
  if (material.alpha_mode != AlphaMode::Opaque) return Filtering::All;
  return material.culls_back() ? Filtering::Backs : Filtering::None;
}

struct MaterialChanges {
  bool emission = false;  ///< The light tables are out of date.
  bool tracing = false;   ///< So are the placements of the instances.
  bool solidity = false;  ///< Some surface began or ceased to bound a solid.
};

/// Of the materials that both scenes have.
MaterialChanges compare_materials(const Scene& before, const Scene& after, const SceneChanges& changes);

}  // namespace glimmer
