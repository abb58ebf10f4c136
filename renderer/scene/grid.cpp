#include "glimmer/scene/grid.h"

#include <stdexcept>
#include <string>

namespace glimmer {
namespace {

void check_declared_cells(const DeclaredCells& cells) {
  if (const auto* faced = std::get_if<FacedPattern>(&cells.pattern)) {
    const Vec4 values(faced->faces, faced->interior);
    if (!all(greaterThanEqual(values, Vec4(0.0f))) || any(isinf(values)))
      throw std::invalid_argument("a declared grid's values must be finite, and not negative");
  }
  if (all(greaterThan(cells.size, UVec3(0))) &&
      all(lessThanEqual(cells.size, UVec3(DeclaredCells::kLongestSide))))
    return;
  throw std::invalid_argument("a declared grid needs 1 to " + std::to_string(DeclaredCells::kLongestSide) +
                              " cells on each side");
}

}  // namespace

void check_grid(const Grid& grid) {
  if (grid.declared()) {
    check_declared_cells(*grid.declared());
  } else if (std::get<Cells>(grid.density).channels() != 1) {
    throw std::invalid_argument("a grid's density needs one channel");
  }
  if (!is_finite(precise_inverse(grid.placement.linear)) || !is_finite(grid.placement.translation))
    throw std::invalid_argument("a grid's box is flat or not finite");
}

UVec3 Grid::size() const { return declared() ? declared()->size : std::get<Cells>(density).size(); }

float Grid::highest() const {
  if (!declared()) return std::get<Cells>(density).highest();
  const auto* faced = std::get_if<FacedPattern>(&declared()->pattern);
  return faced ? max(faced->interior, max_component(faced->faces)) : 1.0f;
}

Transform centered_placement(UVec3 size) {
  const Vec3 sides = Vec3(size) / max_component(Vec3(size));
  return translation(-0.5f * sides) * scaling(sides);
}

}  // namespace glimmer
