// What an edit changed, found by comparing the scenes before and after it.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

struct SceneChanges {
  /// Nodes or geometries were added or removed, or a node has another parent or geometry.
  bool structure = false;
  /// Indices, ascending, of the entries that differ or are new.
  std::vector<uint32_t> nodes;
  std::vector<uint32_t> geometries;
  std::vector<uint32_t> materials;  ///< A new name alone is no change, here or elsewhere.
  std::vector<uint32_t> textures;
  std::vector<uint32_t> lights;
  /// The list of materials, textures or lights is shorter, so that any index into it may now be wrong.
  bool removals = false;
  /// The moment, the clip, the shutter, the spin or the poses differ, so that whatever plays may be
  /// elsewhere.
  bool playback = false;
  /// Anything that changes what a surface looks like from a given place, the above included.
  bool surfaces = false;
  /// Anything that a sample's value depends on, the above included.
  bool image = false;
};

SceneChanges compare_scenes(const Scene& before, const Scene& after);

}  // namespace glimmer
