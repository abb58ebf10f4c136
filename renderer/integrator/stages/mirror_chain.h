#pragma once

#include "glimmer/math/packed_direction.h"

namespace glimmer {

/// The flat mirrors that a camera path has met. What they show seems to lie behind them, on the straight
/// continuation of the camera's ray, and it moves in the picture as if it did.
struct MirrorChain {
  PackedDirection first;  ///< Their normals; zero for none. A third mirror counts as curved.
  PackedDirection second;
  /// If the mirrors have turned: how much further each unit of the path's length takes the past image from
  /// the present one.
  Vec3 drift{0.0f};

  GLIMMER_HD bool is_full() const { return second.unpacked() != Vec3(0.0f); }

  GLIMMER_HD void add(Vec3 normal) {
    (first.unpacked() == Vec3(0.0f) ? first : second) = PackedDirection(normal);
  }

  /// The image of a direction.
  GLIMMER_HD Vec3 image_of(Vec3 v) const {
    return glm::reflect(glm::reflect(v, second.unpacked()), first.unpacked());
  }
};

}  // namespace glimmer
