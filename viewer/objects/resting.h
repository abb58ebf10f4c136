// Sets objects down on others.
#pragma once

#include <span>

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Moves the nodes straight down, together, until they stand on what is under them. If nothing is, they go to
/// the lowest point of the other objects, or to a height of 0.
void drop_to_floor(Scene& scene, std::span<const uint32_t> nodes);

/// Moves the nodes together, without turning them, so that they touch the plane at `point` from the side of
/// `normal`, and are centred on that point.
void place_on_surface(Scene& scene, std::span<const uint32_t> nodes, Vec3 point, Vec3 normal);

}  // namespace glimmer::viewer
