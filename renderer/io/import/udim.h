// Textures in tiles, of which number 1001 + u + 10 v covers the unit square at (u, v), with v counted upward.
#pragma once

#include <optional>

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/import/import.h"

namespace glimmer {

/// Whether a path has "<UDIM>" where its tiles have their numbers.
bool names_tiles(std::string_view reference);

/// All the tiles in one image, so that shading needs no code for them.
struct TileAtlas {
  AnyImage image;
  glm::mat3x2 uv_transform;  ///< From a mesh's coordinates to the image's.
};

/// Throws FileError if there is no tile, or if one cannot be read.
TileAtlas read_tiles(const std::string& reference, ImageContent content, const Import& import);

}  // namespace glimmer
