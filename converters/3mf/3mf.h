// Assimp loses a 3MF file's unit, its colour groups, and the parts in which slicers keep their meshes. So the
// format has a reader of its own.
#pragma once

#include <filesystem>

#include "common/glb_writer.h"

namespace glimmer::converters {

void convert_3mf(const std::filesystem::path& path, GlbWriter& glb);

}  // namespace glimmer::converters
