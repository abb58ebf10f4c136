#pragma once

#include "viewer/editor/tool.h"

namespace glimmer::viewer {

/// The Timeline menu, and the chosen camera path as a line in the picture.
std::unique_ptr<Tool> make_timeline_tool(Editor& editor);

}  // namespace glimmer::viewer
