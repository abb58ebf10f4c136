// A .vox file in MagicaVoxel's own terms. Its views point into the file's bytes.
#pragma once

#include <map>
#include <set>

#include "glimmer/io/import/byte_reader.h"
#include "glimmer/io/import/import.h"
#include "glimmer/io/voxels/vox_palette.h"

namespace glimmer::vox {

struct Model {
  UVec3 size;
  std::string_view voxels;  ///< Four bytes each: x, y, z, and an entry of the palette.
};

/// A transform, a group or a shape.
struct GraphNode {
  ByteReader place;
  bool is_transform = false;
  std::string_view name;
  bool hidden = false;
  int32_t layer = -1;
  Transform transform;
  std::vector<int32_t> children;
  uint32_t model = kNone;
};

struct File {
  std::vector<Model> models;
  std::map<int32_t, GraphNode> graph;  ///< By id; the root's is 0. It is empty in older files.
  std::set<int32_t> hidden_layers;
  Palette palette = default_palette();
};

/// Throws FileError. Every model and child that the graph refers to exists, but it may have cycles.
File parse_file(std::string_view bytes, Import& import);

}  // namespace glimmer::vox
