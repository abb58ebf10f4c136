#pragma once

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/import.h"

namespace glimmer {

/// One scene of a glTF 2.0 file, as JSON or as GLB.
void read_gltf(std::string_view bytes, Import& import);

}  // namespace glimmer
