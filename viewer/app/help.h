#pragma once

#include "viewer/editor/action.h"
#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The manual and About, for the Help menu. `device` names what renders, and must outlive them.
Actions help_actions(Editor& editor, const std::string& device);

}  // namespace glimmer::viewer
