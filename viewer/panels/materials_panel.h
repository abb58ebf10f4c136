#pragma once

#include <array>

#include "viewer/panels/texture_slots.h"

namespace glimmer::viewer {

/// A list of the scene's materials, and the fields of the one that is selected.
class MaterialsPanel {
 public:
  void draw(Editor& editor);

 private:
  void draw_list(Editor& editor);

  uint32_t revision_seen_ = 0;
  std::array<char, 128> filter_{};
  TextureSlots slots_;
};

}  // namespace glimmer::viewer
