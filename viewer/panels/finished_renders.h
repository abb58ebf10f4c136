#pragma once

#include <deque>
#include <filesystem>

#include "viewer/editor/editor.h"
#include "viewer/gui/gui_renderer.h"

namespace glimmer::viewer {

/// A file that has been rendered, and a small copy of it. A video has none.
struct FinishedRender {
  std::filesystem::path path;
  ByteImage picture;
};

/// Reads the file back, so that what is shown is what was written.
FinishedRender load_finished_render(const std::filesystem::path& path);

/// Shows the files of the last job in a corner of the picture, until the user closes that.
class FinishedRenders {
 public:
  void show(const std::vector<FinishedRender>& renders);
  void draw(Editor& editor);

 private:
  struct Shown {
    std::filesystem::path path;
    std::optional<GuiImage> picture;
  };

  std::deque<Shown> shown_;
  size_t current_ = 0;
};

}  // namespace glimmer::viewer
