// tinyobjloader is not used for geometry: it reads a malformed number as zero, miscounts faces of more than
// 255 corners, cuts names at their first space, and cannot say on which line an index is wrong.
#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer::obj {

/// Valid indices into a Model's arrays. The uv and the normal may be kNone.
struct Corner {
  uint32_t position = kNone;
  uint32_t uv = kNone;
  uint32_t normal = kNone;

  bool operator==(const Corner&) const = default;
};

/// The faces that share a group and a material. Either all of them have normals or none does.
struct Part {
  std::string name;
  std::string material;
  bool has_normals = false;
  std::vector<Corner> corners;
  std::vector<uint32_t> face_sizes;
};

struct Model {
  std::vector<Vec3> positions;
  std::vector<Vec3> colors;  ///< sRGB. Empty, or one for each position.
  std::vector<Vec2> uvs;
  std::vector<Vec3> normals;
  std::vector<Part> parts;
  std::vector<std::string> libraries;  ///< The rest of each mtllib line.
};

Model parse_model(std::string_view text, Import& import);

}  // namespace glimmer::obj
