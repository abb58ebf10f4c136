// The timeline's lists, and the fields behind its Options button.
#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

void clip_list(Editor& editor);
void path_list(Editor& editor);
void timeline_options(Editor& editor);

}  // namespace glimmer::viewer
