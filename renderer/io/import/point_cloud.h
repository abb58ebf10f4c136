#pragma once

#include <span>

#include "glimmer/io/import/import.h"

namespace glimmer {

/// A sphere at each point, just large enough that the points of a scanned surface close up.
ShapeSet to_point_spheres(std::span<const Vec3> points);

/// Whether these are the spheres that to_point_spheres would make from their centres, so that they can be
/// saved as points.
bool are_point_spheres(const ShapeSet& shapes);

/// Adds a node of such spheres. `colors` is empty or has one for each point.
void add_point_cloud(std::string name, std::span<const Vec3> points, std::vector<Vec4> colors,
                     uint32_t material, Import& import);

}  // namespace glimmer
