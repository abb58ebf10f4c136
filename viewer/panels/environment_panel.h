#pragma once

#include <array>

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

class EnvironmentPanel {
 public:
  void draw(Editor& editor);

 private:
  void draw_map_chooser(Editor& editor);

  std::array<char, 4096> path_{};
};

}  // namespace glimmer::viewer
