#pragma once

#include "glimmer/io/import/import.h"
#include "glimmer/math/precise_transform.h"

namespace glimmer::obj {

/// Valid indices into a Model's arrays. The uv and the normal may be kNone.
struct Corner {
  uint32_t position = kNone;
  uint32_t uv = kNone;
  uint32_t normal = kNone;
};

enum class PartKind : uint8_t { FlatFaces, FacesWithNormals, SmoothedFaces, Lines, Points };

/// The faces that share a group, a material and a kind. A point is a face of one corner, and a segment one of
/// two.
struct Part {
  std::string name;
  std::string material;
  PartKind kind = PartKind::FlatFaces;
  std::vector<Corner> corners;
  std::vector<uint32_t> face_sizes;
  std::vector<uint32_t> smoothing_groups;  ///< One for each of SmoothedFaces.

  bool has_normals() const { return kind == PartKind::FacesWithNormals || kind == PartKind::SmoothedFaces; }
};

struct Model {
  DVec3 origin{0.0};
  std::vector<Vec3> positions;  ///< Relative to the origin.
  std::vector<Vec3> colors;     ///< sRGB. Empty, or one for each position.
  std::vector<Vec2> uvs;
  std::vector<Vec3> normals;
  std::vector<Part> parts;
  std::vector<std::string> libraries;  ///< The rest of each mtllib line.
};

Model parse_model(std::string_view text, Import& import);

/// Gives normals to the faces that have a smoothing group instead. Faces of one group share the normal at a
/// vertex, whatever their parts.
void apply_smoothing_groups(Model& model);

}  // namespace glimmer::obj
