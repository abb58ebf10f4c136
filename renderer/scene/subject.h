#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// What someone wants to see when they frame the scene: all of it, less one sphere, a ground or dome, that
/// dwarfs the rest.
Bounds subject_bounds(const Scene& scene);

}  // namespace glimmer
