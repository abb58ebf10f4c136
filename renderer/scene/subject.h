#pragma once

#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer {

/// A node that has geometry and is shown, with its place in the world.
struct PlacedNode {
  uint32_t node;
  Transform to_world;
  Bounds bounds;
};

std::vector<PlacedNode> placed_nodes(const Scene& scene);

/// The objects that the scene is about. It leaves out lamps, what the camera cannot see, and a sky dome,
/// unless there is nothing else.
std::vector<PlacedNode> staged_objects(const Scene& scene);

/// The extrusion that dwarfs all the other objects, as a studio's sweep does. It is kNone if there is none.
uint32_t curved_backdrop(const Scene& scene);

/// What someone wants to see when they frame the scene: those objects, less a ground or a curved backdrop
/// that dwarfs the rest.
Bounds subject_bounds(const Scene& scene);

}  // namespace glimmer
