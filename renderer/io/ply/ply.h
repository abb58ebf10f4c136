#pragma once

#include "glimmer/io/import/import.h"
#include "glimmer/scene/origin.h"

namespace glimmer {

/// A PLY file as a model: a mesh for each of its textures or, if it has no faces, a cloud of small spheres.
void read_ply(std::string_view bytes, Import& import);

/// Only the mesh, for formats that keep theirs in PLY files.
RelativeMesh read_ply_mesh(const std::filesystem::path& path);

}  // namespace glimmer
