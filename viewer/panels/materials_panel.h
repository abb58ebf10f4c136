#pragma once

#include <array>

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// A list of the scene's materials, and the fields of the one that is selected.
class MaterialsPanel {
 public:
  void draw(Editor& editor);

 private:
  void draw_list(const SharedVector<Material>& materials);
  void draw_entry(uint32_t index, const Material& material);

  uint32_t selected_ = 0;
  uint32_t revision_seen_ = 0;
  bool scroll_to_selected_ = false;
  std::array<char, 128> filter_{};
};

}  // namespace glimmer::viewer
