#pragma once

#include <gmock/gmock.h>

#include "glimmer/scene/grid.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {

MATCHER_P2(is_within, share, expected, "") {
  *result_listener << arg.x << ", " << arg.y << ", " << arg.z << " for " << expected.x << ", " << expected.y
                   << ", " << expected.z;
  return all(lessThanEqual(magnitudes(arg - expected), share * expected));
}

/// Sides of 2 about the origin, unless a node moves it.
inline const Transform kTwoUnitCube = translation(Vec3(-1.0f)) * scaling(Vec3(2.0f));

inline Grid even_grid(UVec3 size = {9, 20, 3}) { return {DeclaredCells{size}, kTwoUnitCube}; }

/// `value` is given each cell's centre, from 0 to 1 across the box.
template <class Value>
Cells cells_of(UVec3 size, Value value) {
  Cells cells(size);
  for (uint32_t index = 0; index < size.x * size.y * size.z; ++index) {
    const UVec3 cell = position_in(size, index);
    cells.set(cell, value((Vec3(cell) + 0.5f) / Vec3(size)));
  }
  return cells;
}

/// Empty bricks, thin parts and thick ones.
inline Grid lumpy_grid() {
  const auto lumps = [](Vec3 p) {
    return 4.0f * std::sin(9.0f * p.x) * std::sin(5.0f * p.y) * std::cos(4.0f * p.z);
  };
  return {cells_of({41, 30, 27}, lumps), kTwoUnitCube};
}

struct FogStage : Stage {
  uint32_t add_grid(Grid grid, const MaterialParameters& parameters, const Transform& transform = {}) {
    const uint32_t geometry = scene.geometries.push_back(
        std::make_shared<const Geometry>(std::make_shared<const Grid>(std::move(grid))));
    return builder.add_node({"Grid", kNone, transform, geometry, material(parameters)});
  }

  uint32_t add_cube(const MaterialParameters& parameters, const Transform& transform = {}) {
    return builder.add_mesh("Cube", make_box(Vec3(2.0f)), material(parameters), transform);
  }

  /// The same cube as a grid or as a mesh.
  uint32_t add_even(bool is_grid, const MaterialParameters& parameters, const Transform& transform = {}) {
    return is_grid ? add_grid(even_grid(), parameters, transform) : add_cube(parameters, transform);
  }

  /// The camera sees only one line, along -z.
  void look_along_z(Vec3 eye = {0.1f, 0.2f, 5.0f}) {
    scene.camera = {.eye = eye, .target = eye - kZ, .fov = 0.001f};
  }

  void surround_with_white() { scene.environment = {.kind = EnvironmentKind::Color}; }

  Vec3 mean(const Device& device) const { return mean_color(render(device, scene)); }
};

}  // namespace glimmer::test
