#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The scene's cameras, the size of its output, and the view in use.
class CameraPanel {
 public:
  void draw(Editor& editor);

 private:
  void draw_list(Editor& editor);
  void edit_cameras(Editor& editor);

  uint32_t selected_ = kNone;  ///< The camera that the view last matched.
};

}  // namespace glimmer::viewer
