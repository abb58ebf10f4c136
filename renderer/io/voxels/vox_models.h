#pragma once

#include "glimmer/io/voxels/vox_file.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer::vox {

/// A node has one material, so a model comes in parts: one for its plain colours, one for each other entry
/// of the palette, and one for its clouds.
struct Part {
  uint32_t geometry;
  uint32_t material;
};

/// Adds models and their materials to the scene, each when it is first asked for.
class Models {
 public:
  Models(const File& file, Import& import) : file_(file), import_(import) {}

  /// They have the model's pivot, which is half its size rounded down, at their origin.
  const std::vector<Part>& parts_of(uint32_t model);

 private:
  struct Cell {
    IVec3 place;
    uint8_t entry;
  };

  std::vector<Cell> filled_cells(const Model& model);
  Part add_solid(std::span<const Cell> cells, uint8_t entry);
  Part add_cloud(std::span<const Cell> cells);

  const File& file_;
  Import& import_;
  std::map<uint32_t, std::vector<Part>> parts_;
  std::map<uint8_t, uint32_t> materials_;
  uint64_t cloud_cells_ = 0;
};

}  // namespace glimmer::vox
