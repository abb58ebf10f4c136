#include "glimmer/scene/grid.h"

#include <stdexcept>
#include <string>

#include "glimmer/scene/geometry.h"

namespace glimmer {
namespace {

void check_declared_cells(const DeclaredCells& cells) {
  if (all(greaterThan(cells.size, UVec3(0))) &&
      all(lessThanEqual(cells.size, UVec3(DeclaredCells::kLongestSide))))
    return;
  throw std::invalid_argument("a declared grid needs 1 to " + std::to_string(DeclaredCells::kLongestSide) +
                              " cells on each side");
}

void check_grid(const Grid& grid) {
  if (grid.declared()) {
    check_declared_cells(*grid.declared());
  } else if (std::get<Cells>(grid.density).channels() != 1) {
    throw std::invalid_argument("a grid's density needs one channel");
  }
  if (!is_finite(precise_inverse(grid.placement.linear)) || !is_finite(grid.placement.translation))
    throw std::invalid_argument("a grid's box is flat or not finite");
}

}  // namespace

UVec3 Grid::size() const { return declared() ? declared()->size : std::get<Cells>(density).size(); }

Geometry::Geometry(std::shared_ptr<const Grid> grid) : grid_(std::move(grid)) {
  check_grid(*grid_);
  const Bounds box = transform_bounds(grid_->placement, {Vec3(0.0f), Vec3(1.0f)});
  if (is_within_reach(box)) bounds_ = box;
}

}  // namespace glimmer
