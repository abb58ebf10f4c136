#pragma once

#include "viewer/editor/action.h"
#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The actions that the Timeline menu and the timeline's buttons share.
struct TimelineActions {
  explicit TimelineActions(Editor& editor);

  /// In the menu's order.
  Actions all() const;

  Action show, play, loop;
  Action previous_frame, next_frame, previous_key, next_key;
  Action add_key, update_key, delete_key, record;
  Action spin, orbit;
};

}  // namespace glimmer::viewer
