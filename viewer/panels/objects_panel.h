#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

class ObjectsPanel {
 public:
  void draw(Editor& editor);
};

}  // namespace glimmer::viewer
