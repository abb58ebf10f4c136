#pragma once

#include "glimmer/io/load_scene.h"

namespace glimmer {

/// Voxel art is often a room with two walls. If the usual view shows far less than one from another corner
/// does, as it would from behind those walls, the scene is given a camera at that corner.
void view_from_best_side(LoadedScene& loaded);

}  // namespace glimmer
