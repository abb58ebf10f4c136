#pragma once

#include <span>

#include "glimmer/scene/geometry.h"

namespace glimmer {

/// SketchUp gives a wall a material on each side by writing it twice, facing both ways, and a ray would meet
/// either at random. This moves each such face forward by 1/100,000 of its mesh's size, so that each side
/// shows its own. The two need the same corners, but not the same triangles.
void separate_back_to_back_faces(std::span<Mesh> meshes);

}  // namespace glimmer
