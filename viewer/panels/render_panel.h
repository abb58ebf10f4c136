#pragma once

#include "glimmer/scene/settings.h"

namespace glimmer::viewer {

/// `metered_exposure` is what auto-exposure is adding at the moment.
void render_panel(PathSettings& paths, OutputSettings& output, DisplaySettings& display,
                  float metered_exposure);

}  // namespace glimmer::viewer
