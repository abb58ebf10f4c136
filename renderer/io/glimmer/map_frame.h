#pragma once

#include "glimmer/io/glimmer/scene_file.h"

namespace glimmer {

/// From the coordinates of the file that a node of voxels came from to the world, after the turn that loading
/// gave it and wherever it has been moved since. The identity for a node that was not imported.
Transform map_to_world(const Scene& scene, const Provenance& provenance, uint32_t node);

}  // namespace glimmer
