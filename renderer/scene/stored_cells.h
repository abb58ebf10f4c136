#pragma once

#include "glimmer/scene/cells.h"

namespace glimmer {

/// Calls visit(cell) for each cell of the bricks that are stored. All others are zero.
template <class Visit>
void for_each_stored_cell(const CellLayout& layout, std::span<const uint32_t> slots, Visit visit) {
  for (uint32_t brick = 0; brick < slots.size(); ++brick) {
    if (slots[brick] == 0) continue;
    const UVec3 corner = position_in(layout.bricks(), brick) * CellLayout::kBrickSide;
    for (uint32_t index = 0; index < CellLayout::kBrickCells; ++index) {
      const UVec3 cell = corner + position_in(UVec3(CellLayout::kBrickSide), index);
      if (all(lessThan(cell, layout.size))) visit(cell);
    }
  }
}

}  // namespace glimmer
