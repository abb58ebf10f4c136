#pragma once

#include "viewer/panels/timeline_ruler.h"
#include "viewer/tools/timeline_actions.h"

namespace glimmer::viewer {

/// The timeline, under the picture. Its controls wrap onto a third line if they must. In a still narrower
/// viewport, all but the playback controls move into a popup.
class TimelinePanel {
 public:
  explicit TimelinePanel(Editor& editor) : editor_(editor), actions_(editor) {}

  /// The height in pixels that the last draw() needed, or 0 if the timeline is hidden. Call it before the
  /// layout reserves space for the timeline.
  uint32_t height() const;
  void draw(const Action& render_film);

 private:
  /// Any height above 0 lets draw() run and measure the real one.
  static constexpr uint32_t kUnmeasured = 1;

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
  // The width and the scale at which the height was measured.
  uint32_t viewport_width_ = 0;
  float ui_scale_ = 0.0f;
};

}  // namespace glimmer::viewer
