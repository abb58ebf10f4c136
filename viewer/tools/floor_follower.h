#pragma once

#include <future>

#include "glimmer/engine/reports.h"
#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// Keeps a walker's eye at its height. The renderer finds the floor, and answers a frame or so later.
class FloorFollower {
 public:
  explicit FloorFollower(Editor& editor) : editor_(editor) {}

  /// The floor is looked for only after a step, so that an undo or the choice of a camera is not overridden.
  void note_step() { stepped_ = true; }
  /// Call it when the camera has left the floor.
  void stand_up() { standing_height_ = 0.0f; }

  void advance();
  /// Whether advance() needs to ask the renderer for the floor.
  bool is_due() const;

 private:
  void take_answer();

  Editor& editor_;
  std::future<std::optional<Pick>> answer_;
  float standing_height_ = 0.0f;  ///< 0 until the walker has stood up.
  bool standing_up_ = false;
  bool stepped_ = false;
};

}  // namespace glimmer::viewer
