// The `voxels` shape: blocks of cells, each laid over those before it.
#pragma once

#include "glimmer/io/glimmer/contents.h"
#include "glimmer/io/glimmer/fields.h"

namespace glimmer::native {

Geometry read_voxel_blocks(FieldReader& fields, const JsonView& object, Allowance& allowance);

/// A block for each voxel.
Json voxel_blocks_json(const VoxelTree& tree);

}  // namespace glimmer::native
