#pragma once

#include "glimmer/accel/instance.h"

namespace glimmer {

/// What the caller says about an instance.
struct Placement {
  Transform to_world;
  uint32_t geometry = 0;
  Filtering filtering = Filtering::None;
  bool hidden = false;  ///< No ray hits it, but it keeps its number.
  KeyRange keys;
  bool is_medium = false;  ///< No ray hits it, but find_medium() finds it.

  bool operator==(const Placement&) const = default;
};

/// The record that kernels read. If it is hidden, or its transform has no inverse to trust, it gets no way
/// into its space, which keeps it out of the top level.
Instance make_instance(const Placement& placement, const PrimitiveSet& geometry);

/// Squashed into a plane, yet still with some area. No ray can be taken into its space, so it must be merged.
bool is_flattened(const Instance& instance);

inline bool may_merge(const Instance& instance) { return !instance.moves() && !instance.is_medium; }

}  // namespace glimmer
