#include "glimmer/scene/cells.h"

#include <stdexcept>
#include <string>

namespace glimmer {
namespace {

uint64_t count_cells(UVec3 size) { return uint64_t{size.x} * size.y * size.z; }

CellLayout checked_layout(UVec3 size, uint32_t channels) {
  const auto require = [&](bool holds, const std::string& fault) {
    if (holds) return;
    throw std::invalid_argument("a grid of " + std::to_string(size.x) + " x " + std::to_string(size.y) +
                                " x " + std::to_string(size.z) + " cells " + fault);
  };
  require(max(max(size.x, size.y), size.z) <= Cells::kLongestSide,
          "is over the limit of " + std::to_string(Cells::kLongestSide) + " on a side");
  require(count_cells(size) > 0, "is empty");
  require(count_cells(size) <= Cells::kMostCells,
          "is over the limit of " + std::to_string(Cells::kMostCells) + " in all");
  require(channels == 1 || channels == 3, "has " + std::to_string(channels) + " channels, not 1 or 3");
  return {size, channels};
}

}  // namespace

Cells::Cells(UVec3 size, uint32_t channels)
    : layout_(checked_layout(size, channels)),
      slots_(layout_.brick_count()),
      values_(size_t{CellLayout::kBrickCells} * channels) {}

Cells::Cells(UVec3 size, uint32_t channels, std::span<const float> dense) : Cells(size, channels) {
  if (dense.size() != count_cells(size) * channels)
    throw std::invalid_argument("a grid's values do not match its size");
  auto value = dense.begin();
  for (uint32_t z = 0; z < size.z; ++z) {
    for (uint32_t y = 0; y < size.y; ++y) {
      for (uint32_t index = 0; index < size.x * channels; ++index)
        set({index / channels, y, z}, *value++, index % channels);
    }
  }
}

void Cells::set(UVec3 cell, float value, uint32_t channel) {
  if (any(greaterThanEqual(cell, size())) || channel >= channels())
    throw std::invalid_argument("a cell lies outside its grid");
  if (!(value > 0.0f && is_finite(value))) value = 0.0f;
  uint32_t& slot = slots_[layout_.brick_index(cell / CellLayout::kBrickSide)];
  if (slot == 0) {
    if (value == 0.0f) return;
    const size_t brick_values = size_t{CellLayout::kBrickCells} * channels();
    if (values_.size() > kMostValues)
      throw std::invalid_argument("a grid is over the limit of " + std::to_string(kMostValues) + " values");
    slot = static_cast<uint32_t>(values_.size() / brick_values);
    values_.resize(values_.size() + brick_values);
  }
  values_[layout_.offset(slot, cell) + channel] = value;
  highest_ = max(highest_, value);
}

float Cells::at(UVec3 cell, uint32_t channel) const {
  return values_[layout_.offset(slots_[layout_.brick_index(cell / CellLayout::kBrickSide)], cell) + channel];
}

}  // namespace glimmer
