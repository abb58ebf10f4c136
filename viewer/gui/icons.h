#pragma once

#include <imgui.h>

namespace glimmer::viewer {

enum class Icon {
  Open,
  Save,
  Undo,
  Redo,
  Move,
  Rotate,
  Scale,
  Drop,
  Label,
  Section,
  Highlight,
  Measure,
  Frame,
  Render,
  FullScreen,
};

/// Draws it in lines, which stay sharp at any scale of the display, within a square of `size` pixels.
void draw_icon(ImDrawList& canvas, Icon icon, ImVec2 corner, float size, ImU32 color);

}  // namespace glimmer::viewer
