// What both the Camera menu and the camera panel do.
#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The picture covers as much at the target as it did.
void set_orthographic(Editor& editor, bool orthographic);

void set_walking(Editor& editor, bool walking);

void frame_scene(Editor& editor);
/// With nothing selected, frames the scene.
void frame_selection(Editor& editor);

}  // namespace glimmer::viewer
