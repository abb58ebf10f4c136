#pragma once

#include <string>
#include <vector>

#include "glimmer/engine/stopwatch.h"
#include "viewer/editor/layout.h"
#include "viewer/editor/services.h"
#include "viewer/system/tasks.h"

namespace glimmer::viewer {

struct Notice {
  Tone tone = Tone::News;
  std::string text;
};

/// Messages over the foot of the picture.
class Notices {
 public:
  /// Shows it for a few seconds.
  void post(Notice notice);

  /// `standing` are shown too, for as long as they are passed.
  void draw(const Layout& layout, std::vector<Notice> standing);

  /// How long until one is due to go; infinite if there is none.
  double seconds_until_change() const;

 private:
  struct Posted {
    Notice notice;
    double expiry = 0.0;
  };

  std::vector<Posted> posted_;
  Stopwatch clock_;
};

/// Over the head of the picture: each task's progress, and a button that cancels it.
void task_list(const Layout& layout, const std::vector<Task*>& tasks);

}  // namespace glimmer::viewer
