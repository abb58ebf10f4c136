#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer {

/// A PLY file as a model: one mesh with a plain material.
void read_ply(std::string_view bytes, Import& import);

/// Only the mesh, for formats that keep theirs in PLY files.
Mesh read_ply_mesh(const std::filesystem::path& path);

}  // namespace glimmer
