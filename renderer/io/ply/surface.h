// From a file's tables to meshes. These throw FileError, which names `path`.
#pragma once

#include "glimmer/io/ply/columns.h"

namespace glimmer::ply {

/// The vertices as the file has them, and the triangles of its faces and strips.
Mesh to_mesh(std::span<const Element> elements, const std::filesystem::path& path);

/// The same, with the faces' own UVs, colours and texture numbers, for which vertices are split. The result
/// has one mesh for each of the file's textures, or one if it has none.
std::vector<Mesh> to_meshes_by_texture(std::span<const Element> elements, size_t texture_count,
                                       const std::filesystem::path& path);

}  // namespace glimmer::ply
