// The commands that the Camera menu and the camera panel share.
#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// Switches the projection, such that the picture covers as much at the target as before.
void set_orthographic(Editor& editor, bool orthographic);

void set_walking(Editor& editor, bool walking);

void frame_scene(Editor& editor);
/// With nothing selected, frames the scene.
void frame_selection(Editor& editor);

}  // namespace glimmer::viewer
