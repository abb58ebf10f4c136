#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// `metered_exposure` is what auto-exposure is adding at the moment.
void render_panel(Editor& editor, float metered_exposure);

}  // namespace glimmer::viewer
