#pragma once

#include <span>

#include "glimmer/math/shapes/sphere.h"

namespace glimmer {

/// Gives each point the radius at which it closes up with its own neighbours, so that a scan is solid both
/// near the scanner and far from it. `core` covers the points but for strays.
void size_points(std::span<Sphere> points, const Bounds& core);

}  // namespace glimmer
