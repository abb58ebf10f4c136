// The three interpolations of glTF. A curve must have keys, and as many values as they call for.
#pragma once

#include "glimmer/scene/animation.h"

namespace glimmer {

/// How many numbers the curve gives at each time; zero if it is empty, or its values do not suit its keys.
size_t curve_width(const Curve& curve);

Vec3 vector_at(const Curve& curve, float time);
Quaternion rotation_at(const Curve& curve, float time);
void numbers_at(const Curve& curve, float time, std::span<float> numbers);

}  // namespace glimmer
