#pragma once

#include <array>

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

FileRequest environment_map_request();

/// Reads an HDR or EXR file in the background, and then makes it the environment.
void load_environment_map(Editor& editor, const std::string& path);

class EnvironmentPanel {
 public:
  void draw(Editor& editor);

 private:
  void draw_map_chooser(Editor& editor);

  std::array<char, 4096> path_{};
};

}  // namespace glimmer::viewer
