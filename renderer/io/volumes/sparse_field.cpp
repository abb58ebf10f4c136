#include "glimmer/io/volumes/sparse_field.h"

#include <fmt/format.h>

namespace glimmer {

SparseField::SparseField(const glm::dmat4& to_world, float background, bool is_level_set)
    : to_world_(to_world),
      background_(background),
      is_level_set_(is_level_set),
      cell_side_(static_cast<float>(std::cbrt(std::abs(determinant(glm::dmat3(to_world)))))) {}

void SparseField::check_root_slot(glm::ivec3 origin, const ByteReader& place) {
  constexpr int32_t kFarthest = 1 << 29;  // Any difference of two indices then fits in 32 bits.
  if (origin % kVdbUpper.side() != glm::ivec3(0) || origin != glm::clamp(origin, -kFarthest, kFarthest)) {
    place.fail(fmt::format("a node starts at {}, {}, {}, which is out of line or beyond the limit of {}",
                           origin.x, origin.y, origin.z, kFarthest));
  }
}

/// A level set becomes the share of each cell that is inside its surface.
float SparseField::to_density(float value, bool active) {
  if (is_level_set_ && !std::isnan(value)) return saturate(0.5f - value / cell_side_);
  if (!active && value == background_) return 0.0f;
  lost_.count(value);
  return is_finite(value) ? max(value, 0.0f) : 0.0f;
}

void SparseField::cover(glm::ivec3 origin, int32_t side) {
  lower_ = glm::min(lower_, origin);
  upper_ = glm::max(upper_, origin + side);
}

void SparseField::count_cells(uint64_t count) {
  cell_count_ += count;
  if (cell_count_ > Cells::kMostValues)
    throw std::invalid_argument(fmt::format("the grid fills more than {} cells", Cells::kMostValues));
}

void SparseField::add_leaf(glm::ivec3 origin, std::span<const float> values, VdbMask active) {
  Leaf leaf{origin};
  bool is_empty = true;
  for (uint32_t slot = 0; slot < kVdbLeaf.slots(); ++slot) {
    leaf.densities[slot] = to_density(values[slot], active[slot]);
    if (!(leaf.densities[slot] > 0.0f)) continue;
    cover(origin + kVdbLeaf.offset(slot), 1);
    is_empty = false;
  }
  if (is_empty) return;
  count_cells(kVdbLeaf.slots());
  leaves_.push_back(leaf);
}

void SparseField::add_tile(glm::ivec3 origin, int32_t side, float value, bool active) {
  const float density = to_density(value, active);
  if (!(density > 0.0f)) return;
  count_cells(uint64_t{1} * side * side * side);
  cover(origin, side);
  tiles_.push_back({origin, side, density});
}

/// Limits the number of cells, because one damaged value can turn empty space into tiles that take gigabytes.
void SparseField::check_tile_share() const {
  constexpr uint64_t kCellsAlwaysAllowed = uint64_t{1} << 27;
  constexpr uint64_t kForEachLeafCell = 100;
  const uint64_t in_leaves = leaves_.size() * kVdbLeaf.slots();
  if (cell_count_ - in_leaves <= std::max(kCellsAlwaysAllowed, kForEachLeafCell * in_leaves)) return;
  throw std::invalid_argument(
      fmt::format("the grid's tiles fill more than {} cells, and {} times as many as its leaves",
                  kCellsAlwaysAllowed, kForEachLeafCell));
}

DVec3 SparseField::origin() const {
  if (lower_.x > upper_.x) return DVec3(0.0);
  return origin_for_box(to_world_ * glm::dvec4(lower_, 1.0), to_world_ * glm::dvec4(upper_, 1.0));
}

Grid SparseField::to_grid(Import& import, DVec3 origin) const {
  lost_.report(import);
  if (!is_level_set_ && background_ != 0.0f)
    import.warn(fmt::format("a grid's background, which is {}, is taken as 0", background_));
  if (cell_count_ == 0) return {Cells(UVec3(1))};

  check_tile_share();
  const glm::ivec3 first = lower_ - 1;
  Cells cells(UVec3(upper_ + 1 - first));
  for (const Leaf& leaf : leaves_) {
    for (uint32_t slot = 0; slot < kVdbLeaf.slots(); ++slot) {
      const float density = leaf.densities[slot];
      if (density > 0.0f) cells.set(UVec3(leaf.origin + kVdbLeaf.offset(slot) - first), density);
    }
  }
  for (const auto [corner, side, density] : tiles_) {
    for (int32_t row = 0; row < side * side; ++row) {
      for (int32_t x = 0; x < side; ++x)
        cells.set(UVec3(corner + glm::ivec3(x, row % side, row / side) - first), density);
    }
  }
  const Transform cell_steps{Mat3(glm::dmat3(to_world_)),
                             relative_point(to_world_ * glm::dvec4(DVec3(first) - 0.5, 1.0), origin)};
  const Transform placement = cell_steps * scaling(Vec3(cells.size()));
  return {std::move(cells), placement};
}

}  // namespace glimmer
