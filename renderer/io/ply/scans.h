// PLY files that have no faces.
#pragma once

#include "glimmer/io/import/import.h"
#include "glimmer/io/ply/columns.h"

namespace glimmer::ply {

/// Adds their vertices as splats, in 3DGS's or SuperSplat's form, or else as points. Throws FileError.
void add_vertices_as_scan(std::span<const Element> elements, Import& import);

}  // namespace glimmer::ply
