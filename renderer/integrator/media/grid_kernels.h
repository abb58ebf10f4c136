// The kernels that make a grid's arrays.
#pragma once

#include "glimmer/shading/media/cloud.h"
#include "glimmer/shading/media/grid_view.h"

namespace glimmer {

struct FacedField {
  FacedPattern pattern;
  UVec3 size;

  GLIMMER_HD float operator()(UVec3 cell) const {
    if (cell.x == 0 || cell.x + 1 == size.x) return pattern.faces.x;
    if (cell.y == 0 || cell.y + 1 == size.y) return pattern.faces.y;
    if (cell.z == 0 || cell.z + 1 == size.z) return pattern.faces.z;
    return pattern.interior;
  }
};

namespace kernels {

/// One thread for each cell. Every brick is stored, in order, after the empty one.
template <class Field>
struct FillCells {
  Field field;
  CellLayout layout;
  std::span<uint32_t> slots;
  std::span<float> values;

  GLIMMER_HD void operator()(uint32_t index) const {
    const UVec3 cell = position_in(layout.size, index);
    const uint32_t brick = layout.brick_index(cell / CellLayout::kBrickSide);
    if (cell % CellLayout::kBrickSide == UVec3(0)) slots[brick] = brick + 1;
    values[layout.offset(brick + 1, cell)] = field(cell);
  }
};

/// One thread for each brick. Blending reaches one cell into its neighbours.
struct FindMajorants {
  CellsView cells;
  std::span<float> majorants;

  GLIMMER_HD void operator()(uint32_t index) const {
    const UVec3 brick = position_in(cells.layout.bricks(), index);
    const auto is_stored = [&](UVec3 near) {
      return cells.slots[cells.layout.brick_index(near)] != 0 ? 1.0f : 0.0f;
    };
    const auto value = [&](UVec3 cell) { return cells.at(cell); };
    const bool is_far_from_all = highest_around(brick, 1, cells.layout.bricks(), is_stored) == 0.0f;
    majorants[index] =
        is_far_from_all ? 0.0f : highest_around(brick, CellLayout::kBrickSide, cells.layout.size, value);
  }

  /// Over a cube of `side` items and the layer around it, within a block of `size`.
  template <class Value>
  GLIMMER_HD static float highest_around(UVec3 cube, uint32_t side, UVec3 size, Value value) {
    const UVec3 first = glm::max(cube * side, 1u) - 1u;
    const UVec3 end = glm::min((cube + 1u) * side + 1u, size);
    float highest = 0.0f;
    for (uint32_t z = first.z; z < end.z; ++z) {
      for (uint32_t y = first.y; y < end.y; ++y) {
        for (uint32_t x = first.x; x < end.x; ++x) highest = max(highest, value(UVec3(x, y, z)));
      }
    }
    return highest;
  }
};

}  // namespace kernels
}  // namespace glimmer
