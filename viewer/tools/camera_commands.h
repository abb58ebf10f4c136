// The commands that the Camera menu and the camera panel share.
#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// Switches the projection, such that the picture covers as much at the target as before.
void set_orthographic(Editor& editor, bool orthographic);

void set_walking(Editor& editor, bool walking);

/// A panorama's file is twice as wide as it is high, and the picture takes that shape.
void set_panoramic(Editor& editor, bool panoramic);

// Each of these acts on the next surface that is clicked.
void ask_where_to_orbit(Editor& editor);
void ask_where_to_jump(Editor& editor);
void ask_where_to_focus(Editor& editor);

/// Finds the surface in the middle of the picture, or else takes the camera's target.
void with_focus(Editor& editor, std::function<void(const Pick&)> use);

void frame_scene(Editor& editor);
/// With nothing selected, frames the scene.
void frame_selection(Editor& editor);

}  // namespace glimmer::viewer
