#pragma once

#include <map>
#include <vector>

#include "glimmer/accel/builder/top_level.h"
#include "glimmer/accel/placement.h"

namespace glimmer {

/// Who uses the pieces of the merged tree. A piece is a geometry at one place, and is built in for good. When
/// its instance moves, is hidden or is deleted, the piece falls vacant and its leaves are erased; any
/// instance that later has that geometry at that place takes it over, so showing and undoing build nothing.
class MergedPieces {
 public:
  /// The new piece is vacant.
  void add(const PrimitiveSet& primitives, const Placement& placement);

  /// Returns whether there was a vacant piece for the instance, which must have none.
  bool occupy(uint32_t instance, const Placement& placement);
  void vacate(uint32_t instance);
  void vacate_all();

  /// The vacant pieces of the geometries from `first` to before `end` can never be occupied again, and their
  /// memory is not read again.
  void forget_geometries(uint32_t first, uint32_t end);

  /// One for each piece. A vacant one's instance is kNone.
  const std::vector<TreePart>& parts() const { return parts_; }
  bool has_vacancies() const { return !vacant_.empty(); }
  /// Whether the parts have changed since the last call.
  bool take_news() { return std::exchange(has_news_, false); }

 private:
  /// The geometry, then the bits of the transform, which have an order even if it is not finite.
  using Key = std::pair<uint32_t, std::array<uint32_t, sizeof(Transform) / sizeof(uint32_t)>>;
  static Key key_of(const Placement& placement);

  std::vector<TreePart> parts_;
  std::vector<Key> keys_;
  std::multimap<Key, uint32_t> vacant_;
  std::vector<uint32_t> piece_of_;  ///< By instance; kNone, or past the end, if it has none.
  bool has_news_ = false;
};

}  // namespace glimmer
