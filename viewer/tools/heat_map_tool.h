#pragma once

#include "viewer/editor/tool.h"

namespace glimmer::viewer {

/// A panel over the picture that projects scores onto voxels, and shows them in the window only.
std::unique_ptr<Tool> make_heat_map_tool(Editor& editor);

}  // namespace glimmer::viewer
