#pragma once

#include "viewer/editor/action.h"
#include "viewer/editor/layout.h"

namespace glimmer::viewer {

/// The mouse and key controls, in the middle of the window.
void key_list(const Layout& layout, const std::vector<Gesture>& gestures, const Actions& actions);

}  // namespace glimmer::viewer
