#pragma once

#include "viewer/editor/action.h"

namespace glimmer::viewer {

/// Icons for the commonest actions, on the rest of the menu bar's line. Returns the one that was clicked, or
/// null. It sets `is_pressed` while one is held down.
const Action* toolbar(const Actions& actions, bool& is_pressed);

}  // namespace glimmer::viewer
