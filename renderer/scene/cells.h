// Sparse blocks of numbers, laid out alike on the host and on the device.
#pragma once

#include <span>
#include <vector>

#include "glimmer/math/vector.h"

namespace glimmer {

/// The position of the `index`th item of a block, counting along x, then y, then z.
GLIMMER_HD UVec3 position_in(UVec3 block, uint32_t index) {
  return {index % block.x, index / block.x % block.y, index / (block.x * block.y)};
}

/// Cells are kept in cubic bricks, and only the bricks that hold something are stored.
struct CellLayout {
  static constexpr uint32_t kBrickSide = 8;
  static constexpr uint32_t kBrickCells = kBrickSide * kBrickSide * kBrickSide;

  UVec3 size{0};
  uint32_t channels = 1;

  GLIMMER_HD UVec3 bricks() const { return (size + (kBrickSide - 1)) / kBrickSide; }
  GLIMMER_HD uint32_t brick_count() const { return bricks().x * bricks().y * bricks().z; }
  GLIMMER_HD uint32_t brick_index(UVec3 brick) const {
    return brick.x + bricks().x * (brick.y + bricks().y * brick.z);
  }

  /// Where a cell's first channel lies among the values, given the slot that its brick is stored in.
  GLIMMER_HD size_t offset(uint32_t slot, UVec3 cell) const {
    const UVec3 within = cell % kBrickSide;
    return (size_t{slot} * kBrickCells + (within.x + kBrickSide * (within.y + kBrickSide * within.z))) *
           channels;
  }
};

/// A block of cells that each hold one number, or three for a colour. None is negative, infinite or NaN.
class Cells {
 public:
  static constexpr uint32_t kLongestSide = 1u << 14;
  static constexpr uint64_t kMostCells = uint64_t{1} << 35;   ///< Empty ones included.
  static constexpr uint64_t kMostValues = uint64_t{1} << 31;  ///< In the bricks that are stored.

  /// All zero, in 4 bytes for each brick. Throws std::invalid_argument, with a cause fit for a user, if a
  /// side is 0 or a limit is passed.
  explicit Cells(UVec3 size, uint32_t channels = 1);
  /// From every value in turn: channels fastest, then x, y and z. Also throws if their number is wrong.
  Cells(UVec3 size, uint32_t channels, std::span<const float> dense);

  /// A value that is negative or not finite becomes zero. Throws as the constructor does, and if the cell is
  /// outside.
  void set(UVec3 cell, float value, uint32_t channel = 0);
  float at(UVec3 cell, uint32_t channel = 0) const;

  UVec3 size() const { return layout_.size; }
  uint32_t channels() const { return layout_.channels; }
  const CellLayout& layout() const { return layout_; }
  /// No value is higher.
  float highest() const { return highest_; }
  /// Each brick's slot among the values. Slot 0 holds zeros, and serves every empty brick.
  std::span<const uint32_t> slots() const { return slots_; }
  std::span<const float> values() const { return values_; }

 private:
  CellLayout layout_;
  std::vector<uint32_t> slots_;
  std::vector<float> values_;
  float highest_ = 0.0f;
};

}  // namespace glimmer
