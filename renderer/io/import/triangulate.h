// Each function appends triangles that wind the way their source does.
#pragma once

#include <span>
#include <vector>

#include "glimmer/math/vector.h"

namespace glimmer {

void append_fan(std::span<const uint32_t> corners, std::vector<UVec3>& triangles);

/// Leaves out the triangles with a repeated corner, by which strips are joined.
void append_strip(std::span<const uint32_t> corners, std::vector<UVec3>& triangles);

/// The polygon may be concave. `corners` must be valid indices into `positions`.
void append_polygon(std::span<const uint32_t> corners, std::span<const Vec3> positions,
                    std::vector<UVec3>& triangles);

}  // namespace glimmer
