#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer {

/// MagicaVoxel's .vox. A voxel is one unit wide.
void read_vox(std::string_view bytes, Import& import);

/// OctoMap's .bt and .ot, as one node whose transform takes cells to the map's own coordinates.
void read_octomap(std::string_view bytes, Import& import);

}  // namespace glimmer
