#pragma once

#include "viewer/panels/timeline_ruler.h"
#include "viewer/tools/timeline_actions.h"

namespace glimmer::viewer {

/// The timeline, under the picture. Its controls wrap onto more lines in a narrow window.
class TimelineStrip {
 public:
  explicit TimelineStrip(Editor& editor) : editor_(editor), actions_(editor) {}

  /// In pixels, as the last draw() found it; 0 if the strip is not wanted.
  uint32_t height() const { return editor_.player.strip_shown ? height_ : 0; }
  void draw(const Action& render_film);

 private:
  void draw_transport();
  void draw_editing();
  void draw_output(const Action& render_film);

  Editor& editor_;
  TimelineActions actions_;
  TimelineRuler ruler_;
  uint32_t height_ = 1;
};

}  // namespace glimmer::viewer
