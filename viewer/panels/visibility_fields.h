#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// The switches that say which rays meet a node.
void visibility_fields(Scene& scene, uint32_t node);

}  // namespace glimmer::viewer
