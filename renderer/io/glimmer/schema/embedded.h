// The shapes and images that a file holds itself, and does not import.
#pragma once

#include "glimmer/io/glimmer/schema/fields.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/json/json_view.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/grid.h"
#include "glimmer/scene/scene.h"

namespace glimmer::native {

/// A few bytes can ask for a large shape or pattern, so what a scene may ask for in all is limited.
class Allowance {
 public:
  void spend(uint64_t vertices_or_pixels, const JsonView& spender);

 private:
  uint64_t spent_ = 0;
};

/// Sets `origin` to what the geometry is relative to.
std::shared_ptr<const Geometry> read_shape(const JsonView& object, Allowance& allowance, DVec3& origin);
/// Its recipe if it has one, and otherwise all of its primitives.
Json shape_json(const std::shared_ptr<const Geometry>& geometry, DVec3 origin);

// In images.cpp.

/// Images carry a note of the JSON that gives them again: a file's path, a pattern, or encoded pixels.
std::shared_ptr<const AnyImage> read_held_image(const JsonView& object, Allowance& allowance);
std::shared_ptr<const AnyImage> read_image_file(const std::filesystem::path& absolute_path,
                                                ImageContent content);

/// Encodes the pixels, for an image that has no note.
Json image_json(const AnyImage& image);

// In grids.cpp: grids that are declared by a few numbers, or whose cells are listed.

/// In the order of the shapes' kinds.
enum class GridKind : uint8_t { Faced, Cloud, Stored };

/// Reads the rest of `object`. May throw std::invalid_argument.
Grid read_grid(GridKind kind, const JsonView& object, FieldReader& fields, Allowance& allowance);

GridKind kind_of(const Grid& grid);
/// All but its kind.
Json grid_json(const Grid& grid);

// In voxel_blocks.cpp: the `voxels` shape, which is blocks of cells, each laid over those before it.

Geometry read_voxel_blocks(FieldReader& fields, const JsonView& object, Allowance& allowance);

/// A block for each voxel.
Json voxel_blocks_json(const VoxelTree& tree);

}  // namespace glimmer::native
