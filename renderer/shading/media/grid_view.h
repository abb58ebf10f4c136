// A Grid as kernels see it.
#pragma once

#include "glimmer/math/transform.h"
#include "glimmer/scene/cells.h"

namespace glimmer {

struct CellsView {
  CellLayout layout;
  const uint32_t* slots = nullptr;
  const float* values = nullptr;  ///< Null if the grid has no such cells.

  GLIMMER_HD float at(UVec3 cell, uint32_t channel = 0) const {
    return values[layout.offset(slots[layout.brick_index(cell / CellLayout::kBrickSide)], cell) + channel];
  }

  /// `point` is in cells from the box's corner.
  GLIMMER_HD float blended(Vec3 point, uint32_t channel = 0) const {
    const Vec3 held = min(max(point - 0.5f, Vec3(0.0f)), Vec3(layout.size - 1u));
    const UVec3 low(held);
    const UVec3 high = glm::min(low + 1u, layout.size - 1u);
    const Vec3 share = held - Vec3(low);
    const auto row = [&](uint32_t y, uint32_t z) {
      return between(at({low.x, y, z}, channel), at({high.x, y, z}, channel), share.x);
    };
    const auto layer = [&](uint32_t z) { return between(row(low.y, z), row(high.y, z), share.y); };
    return between(layer(low.z), layer(high.z), share.z);
  }

  /// `point` runs from 0 to 1 across the box. White if there are no cells.
  GLIMMER_HD Vec3 color(Vec3 point) const {
    Vec3 color(1.0f);
    for (uint32_t channel = 0; values && channel < layout.channels; ++channel) {
      const float value = blended(point * Vec3(layout.size), channel);
      color = channel == 0 ? Vec3(value) : with_component(color, channel, value);
    }
    return color;
  }

 private:
  /// Unlike mix(), it gives back exactly the value that both ends have.
  GLIMMER_HD static float between(float a, float b, float share) { return a + share * (b - a); }
};

struct GridView {
  CellsView density;
  const float* majorants = nullptr;  ///< For each brick of the density, a bound on its blended values.
  float highest = 0.0f;              ///< Of the density.
  Transform to_cells;                ///< From the geometry's space to the density's cells.
  CellsView albedo;
  CellsView emission;
};

}  // namespace glimmer
