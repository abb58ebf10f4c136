// A filter decides whether a hit on a filtered instance counts. It may be asked twice about one hit, and must
// answer alike.
#pragma once

#include "glimmer/accel/hit.h"

namespace glimmer {

/// The filter of a ray for which all geometry is opaque, and the pattern for others. `When` is Moment or
/// Frozen.
struct NoFilter {
  template <class When>
  GLIMMER_HD bool operator()(uint32_t /*ray_index*/, const Ray& /*ray*/, When /*when*/, uint32_t /*instance*/,
                             const Hit& /*hit*/) const {
    return true;
  }
};

}  // namespace glimmer
