// Transforms in a form that can be blended: a blend of two matrices would shrink whatever turns.
#pragma once

#include "glimmer/math/quaternion.h"

namespace glimmer {

/// Stretches, then turns, then moves.
struct alignas(16) Decomposed {
  Quaternion rotation{0.0f, 0.0f, 0.0f, 1.0f};
  Mat3 stretch{1.0f};  ///< Holds any scale, shear and mirroring.
  Vec3 translation{0.0f};

  bool operator==(const Decomposed&) const = default;
};

/// The polar decomposition, whose rotation is the one nearest to the transform. One that flattens space has
/// no rotation to speak of, and is all stretch.
Decomposed decompose(const Transform& transform);

GLIMMER_HD Transform compose(const Decomposed& parts) {
  return {to_matrix(parts.rotation) * parts.stretch, parts.translation};
}

GLIMMER_HD Decomposed blend(const Decomposed& a, const Decomposed& b, float share) {
  return {slerp(a.rotation, b.rotation, share), a.stretch + share * (b.stretch - a.stretch),
          a.translation + share * (b.translation - a.translation)};
}

}  // namespace glimmer
