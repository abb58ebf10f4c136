#pragma once

#include <array>

#include "viewer/editor/editor.h"
#include "viewer/objects/outliner_rows.h"

namespace glimmer::viewer {

/// What to call a node in a list, even if it has no name.
std::string display_name(const Scene& scene, uint32_t node);

/// The scene's nodes as a tree that can be searched. Only the lines in view cost anything to draw.
class Outliner {
 public:
  void draw(Editor& editor, float height);

 private:
  void scroll_to(uint32_t node) const;
  void draw_row(Editor& editor, const OutlinerRows::Row& row);
  void select_row(Editor& editor, uint32_t node);
  void drag_row(Editor& editor, uint32_t node);

  OutlinerRows rows_;
  uint32_t new_parent_ = kNone;  ///< The node that the selection has just been dropped on.
  std::array<char, 128> search_{};
  uint32_t revision_ = 0;  ///< The selection's revision when it was last scrolled into view.
};

}  // namespace glimmer::viewer
