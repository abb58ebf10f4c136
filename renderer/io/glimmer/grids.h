// The shapes that are grids: declared by a few numbers, or with their cells spelt out.
#pragma once

#include "glimmer/io/glimmer/contents.h"
#include "glimmer/io/glimmer/fields.h"
#include "glimmer/scene/grid.h"

namespace glimmer::native {

/// In the order of the shapes' kinds.
enum class GridKind : uint8_t { Faced, Cloud, Stored };

/// Reads the rest of `object`. May throw std::invalid_argument.
Grid read_grid(GridKind kind, const JsonView& object, FieldReader& fields, Allowance& allowance);

GridKind kind_of(const Grid& grid);
/// All but its kind.
Json grid_json(const Grid& grid);

}  // namespace glimmer::native
