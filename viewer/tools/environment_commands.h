// What the Lighting tab and a file that is dropped on the window share.
#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

FileRequest environment_map_request();

/// Reads an HDR or EXR file in the background, and then makes it the environment.
void load_environment_map(Editor& editor, const std::string& path);

}  // namespace glimmer::viewer
