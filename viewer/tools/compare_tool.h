#pragma once

#include "viewer/editor/tool.h"

namespace glimmer::viewer {

std::unique_ptr<Tool> make_compare_tool(Editor& editor);

}  // namespace glimmer::viewer
