#pragma once

#include <array>

#include "viewer/editor/editor.h"
#include "viewer/materials/presets.h"

namespace glimmer::viewer {

/// Pictures of the library's materials, which are clicked or dragged onto a surface.
class LibraryPanel {
 public:
  void draw(Editor& editor);

 private:
  void read_own(Editor& editor);
  void keep_selected(Editor& editor);
  void draw_group(Editor& editor, std::span<const Preset> presets) const;

  std::array<char, 128> search_{};
  std::shared_ptr<std::vector<Preset>> own_;  ///< Null until the tab is first shown.
};

}  // namespace glimmer::viewer
