// The two forms of STL. Both ignore a facet's normal, which is often zero or wrong. They throw FileError.
#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer::stl {

struct Solid {
  std::string name;
  Mesh mesh;
  DVec3 origin{0.0};  ///< What the mesh is relative to.
};

std::vector<Solid> parse_text(std::string_view text, Import& import);

/// Whether the file is exactly as long as a binary one with its count of triangles.
bool has_binary_length(std::string_view bytes);

Mesh parse_binary(std::string_view bytes, Import& import);

}  // namespace glimmer::stl
