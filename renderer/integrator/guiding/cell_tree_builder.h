#pragma once

#include <span>
#include <vector>

#include "glimmer/integrator/guiding/cell_tree.h"

namespace glimmer {

/// A new cell, which starts from what its parent has learned.
struct NewCell {
  uint32_t cell;
  uint32_t parent;
  float share;  ///< Of the parent's visits, those that fell in it.
};

/// Grows the links of a CellTree, on the host.
class CellTreeBuilder {
 public:
  explicit CellTreeBuilder(uint32_t most_cells = CellAddress::kFacings);

  /// `visits` says for each link how many searches have ended at it. The busiest get a cell, so that the
  /// number of cells grows as the root of the number of samples.
  std::vector<NewCell> grow(std::span<const uint32_t> visits);

  std::span<const uint16_t> links() const { return links_; }
  uint32_t cell_count() const { return static_cast<uint32_t>(levels_.size()); }

 private:
  uint32_t most_cells_;
  std::vector<uint16_t> links_;
  std::vector<uint8_t> levels_;  ///< By cell. A root's is 1.
};

}  // namespace glimmer
