// Meshes made from formulas.
#pragma once

#include <functional>

#include "glimmer/scene/geometry.h"

namespace glimmer {

/// A parallelogram whose front is the side that cross(across, up) points to. Its UVs cover it once.
Mesh make_quad(Vec3 center, Vec3 across, Vec3 up);

/// Centred on the origin, with flat faces.
Mesh make_box(Vec3 size);

/// Samples surface(u, v) over the unit square, with smooth normals. The front is the side that
/// cross(d/du, d/dv) points to. Ends that meet are joined exactly, so a closed surface is watertight.
Mesh make_surface(uint32_t steps_u, uint32_t steps_v, const std::function<Vec3(float, float)>& surface);

}  // namespace glimmer
