// Rays and their hits as a caller keeps them in device memory.
#pragma once

#include "glimmer/math/precise_transform.h"
#include "glimmer/math/ray.h"

namespace glimmer {

/// Rows of numbers. With a stride of zero, one row serves all.
template <class Number>
struct Rows {
  const Number* first = nullptr;
  uint32_t stride = 0;

  GLIMMER_HD const Number* operator[](size_t row) const { return first + row * stride; }
};

/// In stated coordinates.
struct RayArrays {
  size_t count = 0;
  /// If it is given, each ray is eight numbers in the order of Ray's, and the members below are not used.
  const float* whole = nullptr;
  Rows<float> origins;
  Rows<double> precise_origins;  ///< If they are given, they stand in for those.
  Rows<float> directions;
  float t_min = 0.0f;
  float t_max = kInfinity;
};

/// Those that are not wanted are null. The values are as in RayHit.
struct HitArrays {
  float* t = nullptr;  ///< It comes together with the next two.
  int32_t* node = nullptr;
  int32_t* primitive = nullptr;
  bool* is_hit = nullptr;
  Vec2* uv = nullptr;  ///< It comes together with the normal.
  Vec3* normal = nullptr;
};

}  // namespace glimmer
