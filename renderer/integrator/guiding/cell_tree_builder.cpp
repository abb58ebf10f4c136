#include "glimmer/integrator/guiding/cell_tree_builder.h"

#include <algorithm>

namespace glimmer {
namespace {

uint32_t owner_of(uint32_t link) {
  return link < CellTree::kRoots ? link / CellAddress::kRootsForFacing
                                 : (link - CellTree::kRoots) / CellTree::kOctants;
}

}  // namespace

CellTreeBuilder::CellTreeBuilder(uint32_t most_cells)
    : most_cells_(most_cells),
      links_(CellTree::kRoots + size_t{CellAddress::kFacings} * CellTree::kOctants),
      levels_(CellAddress::kFacings) {}

std::vector<NewCell> CellTreeBuilder::grow(std::span<const uint32_t> visits) {
  std::vector<double> of_cell(cell_count());
  double total = 0.0;
  for (uint32_t link = 0; link < links_.size(); ++link) {
    of_cell[owner_of(link)] += visits[link];
    total += visits[link];
  }
  const double enough = std::max(0.5 * std::sqrt(total), 32.0);
  std::vector<uint32_t> busy;
  for (uint32_t link = 0; link < links_.size(); ++link) {
    if (visits[link] >= enough && levels_[owner_of(link)] <= CellAddress::kLevels) busy.push_back(link);
  }
  std::ranges::stable_sort(busy, std::greater{}, [&](uint32_t link) { return visits[link]; });
  busy.resize(std::min<size_t>(busy.size(), most_cells_ - cell_count()));

  std::vector<NewCell> cells;
  for (const uint32_t link : busy) {
    const uint32_t parent = owner_of(link);
    cells.push_back({cell_count(), parent, static_cast<float>(visits[link] / of_cell[parent])});
    links_[link] = static_cast<uint16_t>(cell_count());
    levels_.push_back(levels_[parent] + 1);
  }
  links_.resize(CellTree::kRoots + size_t{cell_count()} * CellTree::kOctants);
  return cells;
}

}  // namespace glimmer
