#pragma once

#include "glimmer/math/image.h"

namespace glimmer::viewer {

/// The picture is at the window's left, between the menu bar and the status bar, with the side bar on its
/// right.
struct Layout {
  ImageSize window;
  ImageSize picture;
  uint32_t top = 0;  ///< The menu bar's height.

  bool has_panels() const { return picture != window; }

  Vec2 to_window(Vec2 in_picture) const { return in_picture + Vec2(0, top); }
  Vec2 to_picture(Vec2 in_window) const { return in_window - Vec2(0, top); }
};

/// What the panels take of the window, in pixels.
struct Margins {
  uint32_t side = 0;  ///< The side bar's width.
  uint32_t bar = 0;   ///< The height of the menu bar, and of the status bar.
};

/// At a UI scale of 1.
inline constexpr float kUsualSideBarWidth = 340.0f;

inline Margins panel_margins(float ui_scale, float side_bar_width) {
  return {static_cast<uint32_t>(side_bar_width * ui_scale), static_cast<uint32_t>(28.0f * ui_scale)};
}

/// A window that is too small for the panels does without them.
inline Layout lay_out(ImageSize window, Margins margins, bool panels_wanted) {
  if (!panels_wanted || window.width <= margins.side || window.height <= 2 * margins.bar) {
    return {window, window};
  }
  return {window, {window.width - margins.side, window.height - 2 * margins.bar}, margins.bar};
}

inline ImageSize usual_picture_size(float ui_scale) {
  return {static_cast<uint32_t>(1280.0f * ui_scale), static_cast<uint32_t>(720.0f * ui_scale)};
}

inline ImageSize window_size_for(ImageSize picture, Margins margins) {
  return {picture.width + margins.side, picture.height + 2 * margins.bar};
}

}  // namespace glimmer::viewer
