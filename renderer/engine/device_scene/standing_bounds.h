#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// The box of the objects that stand on the ground, with its floor at their lowest vertex. Unlike the bounds
/// of the trees, it does not depend on the edits that led to the scene. A geometry that is used several times
/// counts by its own box. What plays counts as it stands at rest, so that the ground does not bob.
Bounds standing_bounds(Scene scene);

}  // namespace glimmer
