#pragma once

#include <array>
#include <future>

#include "viewer/editor/editor.h"
#include "viewer/materials/presets.h"

namespace glimmer::viewer {

/// Pictures of the library's materials, which are clicked or dragged onto a surface.
class LibraryPanel {
 public:
  void draw(Editor& editor);

 private:
  void follow_own_folder(Editor& editor);
  void keep_selected(Editor& editor);
  void draw_group(Editor& editor, std::span<const Preset> presets) const;

  std::array<char, 128> search_{};
  std::vector<Preset> own_;
  std::future<OwnPresets> reading_;
  std::optional<std::filesystem::file_time_type> folder_time_;  ///< As the last reading started.
};

}  // namespace glimmer::viewer
