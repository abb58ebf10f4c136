#pragma once

#include <string>

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// What an edit did, to follow "Undo": "the move", "the change of roughness". It holds no text of the user's.
std::string name_step(const Scene& before, const Scene& after);

}  // namespace glimmer::viewer
