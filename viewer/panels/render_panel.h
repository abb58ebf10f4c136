#pragma once

#include "viewer/editor/action.h"
#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// `metered_exposure` is what auto-exposure is adding at the moment.
void render_panel(Editor& editor, float metered_exposure, const Actions& actions);

}  // namespace glimmer::viewer
