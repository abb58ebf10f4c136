#pragma once

#include <filesystem>

#include "glimmer/math/transform.h"
#include "glimmer/scene/cells.h"

namespace glimmer {

/// Writes the first channel as raw floats, atomically. `placement` takes the cube from 0 to 1 to the cells'
/// box in the world. Throws FileError.
void write_nrrd(const std::filesystem::path& path, const Cells& cells, const Transform& placement);

}  // namespace glimmer
