#pragma once

#include "glimmer/scene/settings.h"

namespace glimmer::viewer {

void render_panel(PathSettings& paths, OutputSettings& output, DisplaySettings& display);

}  // namespace glimmer::viewer
