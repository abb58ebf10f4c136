#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The scale of time, with the playhead and the chosen path's keys, both of which can be dragged.
class TimelineRuler {
 public:
  void draw(Editor& editor, Vec2 size);

 private:
  struct Drag {
    uint32_t key = kNone;  ///< Or else the playhead.
    float span = 1.0f;     ///< The scale holds still under the pointer.
  };

  std::optional<Drag> drag_;
};

}  // namespace glimmer::viewer
