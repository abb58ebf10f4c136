#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The scale of time, with the playhead and the chosen path's keys, both of which can be dragged.
class TimelineRuler {
 public:
  void draw(Editor& editor, Vec2 size);

 private:
  struct Drag {
    uint32_t key = kNone;  ///< It is kNone if the playhead is being dragged.
    /// The ruler keeps this span during the drag, so that it does not move under the pointer.
    float span = 1.0f;
    size_t key_count = 0;  ///< Once a key has been added or deleted, `key` would name another.
  };

  std::optional<Drag> drag_;
};

}  // namespace glimmer::viewer
