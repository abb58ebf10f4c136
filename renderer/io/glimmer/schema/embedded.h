// The shapes and images that are embedded in a scene file, as opposed to imported.
#pragma once

#include "glimmer/io/glimmer/schema/fields.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/json/json_view.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/grid.h"
#include "glimmer/scene/scene.h"

namespace glimmer::native {

/// Limits the total size of a scene's generated shapes and patterns, since a few bytes can ask for a huge
/// one.
class SizeBudget {
 public:
  void spend(uint64_t vertices_or_pixels, const JsonView& place);

 private:
  uint64_t spent_ = 0;
};

/// Sets `origin` to what the geometry is relative to.
std::shared_ptr<const Geometry> read_shape(const JsonView& object, SizeBudget& budget, DVec3& origin);
/// The geometry's recipe if it has one, and otherwise all of its primitives.
Json shape_json(const std::shared_ptr<const Geometry>& geometry, DVec3 origin);

// In images.cpp.

/// The images that these two return remember (see noted.h) the JSON that would load them again: a file's
/// path, a pattern, or encoded pixels.
std::shared_ptr<const AnyImage> read_embedded_image(const JsonView& object, SizeBudget& budget);
std::shared_ptr<const AnyImage> read_image_file(const std::filesystem::path& absolute_path,
                                                ImageContent content);

/// Encodes the pixels, for an image that has no note.
Json image_json(const AnyImage& image);

// In grids.cpp: grids that are declared by a few numbers, or whose cells are listed.

/// In the order of the shapes' kinds.
enum class GridKind : uint8_t { Faced, Cloud, Stored };

/// Reads the rest of `object`. May throw std::invalid_argument.
Grid read_grid(GridKind kind, const JsonView& object, FieldReader& fields, SizeBudget& budget);

GridKind kind_of(const Grid& grid);
/// All the grid's fields except its kind.
Json grid_json(const Grid& grid);

// In voxel_blocks.cpp: the `voxels` shape, which is blocks of cells, each laid over those before it.

Geometry read_voxel_blocks(FieldReader& fields, const JsonView& object, SizeBudget& budget);

/// Writes a block for each voxel.
Json voxel_blocks_json(const VoxelTree& tree);

}  // namespace glimmer::native
