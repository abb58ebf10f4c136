#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The fields for what is seen behind the scene, and for the ground under it.
void backdrop_panel(Editor& editor);

}  // namespace glimmer::viewer
