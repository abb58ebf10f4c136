#pragma once

#include "glimmer/math/transform.h"

namespace glimmer::gltf {

inline constexpr Vec4 kNoRotation{0.0f, 0.0f, 0.0f, 1.0f};

/// A matrix as rotation * scale * inner_rotation. Rotations are quaternions, with the real part last.
struct Decomposition {
  Vec4 rotation;
  Vec3 scale;
  Vec4 inner_rotation;  ///< kNoRotation unless the matrix shears.
};

/// The singular value decomposition, with any mirroring in the scale. The matrix may be singular.
Decomposition decompose(const Mat3& matrix);

}  // namespace glimmer::gltf
