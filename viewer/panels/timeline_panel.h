#pragma once

#include "viewer/panels/timeline_ruler.h"
#include "viewer/tools/timeline_actions.h"

namespace glimmer::viewer {

/// The timeline, under the picture. Its controls wrap onto a third line if they must; in a room that is
/// narrower still, all but those that play go behind a button.
class TimelinePanel {
 public:
  explicit TimelinePanel(Editor& editor) : editor_(editor), actions_(editor) {}

  /// In pixels, as the last draw() found it; 0 if the strip is not wanted. Ask before it is given its place.
  uint32_t height() const;
  void draw(const Action& render_film);

 private:
  static constexpr uint32_t kUnmeasured = 1;  ///< Enough for draw() to run.

  void draw_full(const Action& render_film);
  void draw_compact(const Action& render_film);
  void draw_transport();
  void draw_loop(float height);
  void draw_ruler();
  void draw_editing();
  void draw_output(const Action& render_film);
  bool begin_popup_above(const char* id) const;

  Editor& editor_;
  TimelineActions actions_;
  TimelineRuler ruler_;
  uint32_t height_ = kUnmeasured;
  // What that was measured for.
  uint32_t viewport_width_ = 0;
  float ui_scale_ = 0.0f;
};

}  // namespace glimmer::viewer
