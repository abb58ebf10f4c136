#pragma once

#include "glimmer/scene/grid.h"
#include "support/loading.h"

namespace glimmer {

inline const Grid& grid_of(const Scene& scene, uint32_t node = 0) {
  return *scene.geometries[scene.nodes[node].geometry]->as<Grid>();
}

inline const Cells& cells_of(const Scene& scene, uint32_t node = 0) {
  return std::get<Cells>(grid_of(scene, node).density);
}

/// In the world.
inline Vec3 cell_center(const Scene& scene, UVec3 cell, uint32_t node = 0) {
  const Grid& grid = grid_of(scene, node);
  return transform_point(scene.nodes[node].transform * grid.placement,
                         (Vec3(cell) + 0.5f) / Vec3(grid.size()));
}

/// Channels fastest, then x, y and z. Empty if there are no cells.
inline std::vector<float> all_values(const std::optional<Cells>& cells) {
  std::vector<float> values;
  if (!cells) return values;
  const UVec3 size = cells->size();
  for (uint32_t index = 0; index < size.x * size.y * size.z; ++index) {
    for (uint32_t channel = 0; channel < cells->channels(); ++channel)
      values.push_back(
          cells->at({index % size.x, index / size.x % size.y, index / size.x / size.y}, channel));
  }
  return values;
}

}  // namespace glimmer
