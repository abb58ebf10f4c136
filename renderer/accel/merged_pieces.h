#pragma once

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "glimmer/geometry/instance.h"

namespace glimmer {

/// A geometry at one place in the merged tree.
struct MergedPiece {
  PrimitiveSet primitives;
  Transform to_world;
  uint32_t instance = kNone;  ///< kNone while it is vacant.
  Filtering filtering = Filtering::None;
};

/// Which instances use the pieces of the merged tree. A piece is built in for good. When its instance is
/// moved, hidden or deleted, the piece falls vacant and rays pass through it. Any instance that later has
/// that geometry at that place takes it over, so showing and undoing build nothing.
class MergedPieces {
 public:
  /// The new piece is vacant.
  void add(const PrimitiveSet& primitives, const Instance& placed);

  /// Returns whether there was a vacant piece for the instance, which must have none.
  bool occupy(uint32_t instance, const Instance& placed);
  void vacate(uint32_t instance);
  void vacate_all();

  /// The vacant pieces of the geometries from `first` to before `end` can never be occupied again, and their
  /// memory is not read again.
  void forget_geometries(uint32_t first, uint32_t end);

  const std::vector<MergedPiece>& list() const { return pieces_; }

  /// Whether the pieces have changed since the last call.
  bool take_changes() { return std::exchange(has_changed_, false); }

 private:
  /// The geometry, then the bits of the transform, which have an order even if it is not finite.
  using Key = std::pair<uint32_t, std::array<uint32_t, sizeof(Transform) / sizeof(uint32_t)>>;
  static Key key_of(const Instance& placed);

  std::vector<MergedPiece> pieces_;
  std::vector<Key> keys_;
  std::multimap<Key, uint32_t> vacant_;
  std::vector<uint32_t> piece_of_;  ///< By instance; kNone, or past the end, if it has none.
  bool has_changed_ = false;
};

}  // namespace glimmer
