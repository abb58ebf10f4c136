#pragma once

#include "viewer/editor/tool.h"

namespace glimmer::viewer {

std::unique_ptr<Tool> make_camera_tools(Editor& editor);

}  // namespace glimmer::viewer
