#pragma once

#include "viewer/editor/background_work.h"
#include "viewer/editor/layout.h"

namespace glimmer::viewer {

/// Draws the notices over the bottom of the picture.
void notice_list(const Layout& layout, const std::vector<Notice>& notices);

/// Draws each task's progress over the top of the picture, with a button that cancels it.
void task_list(const Layout& layout, const std::vector<Task*>& tasks);

}  // namespace glimmer::viewer
