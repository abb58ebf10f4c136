#pragma once

#include "glimmer/math/image.h"

namespace glimmer::viewer {

/// How the window is divided. The viewport is at the left, between the menu bar and the status bar. The side
/// bar is on its right, and the timeline may be below it.
struct Layout {
  ImageSize window;
  ImageSize viewport;  ///< The area that the panels leave for the picture.
  uint32_t top = 0;    ///< The menu bar's height.
  /// It is centred in the viewport, and fills that unless it has the output's shape.
  ImageSize picture = viewport;
  uint32_t timeline_height = 0;  ///< It is 0 while the timeline is hidden.

  bool has_panels() const { return viewport != window; }

  /// Where the status bar begins.
  uint32_t bottom() const { return top + viewport.height + timeline_height; }

  /// The size that the viewport has when the timeline is hidden.
  ImageSize viewport_with_timeline() const { return {viewport.width, viewport.height + timeline_height}; }

  /// Takes the timeline's height from the viewport, unless nothing would be left of that.
  void reserve_timeline(uint32_t height) {
    timeline_height = has_panels() && height < viewport.height ? height : 0;
    viewport.height -= timeline_height;
  }

  Vec2 corner() const {
    return {(viewport.width - picture.width) / 2, top + (viewport.height - picture.height) / 2};
  }
  Vec2 to_window(Vec2 in_picture) const { return in_picture + corner(); }
  Vec2 to_picture(Vec2 in_window) const { return in_window - corner(); }

  /// Makes the picture the largest of this shape that there is room for.
  void fit_picture(ImageSize shape) {
    const auto fitted = [](float side, uint32_t limit) {
      return min(static_cast<uint32_t>(max(std::round(side), 1.0f)), limit);
    };
    picture = {fitted(viewport.height * shape.aspect(), viewport.width),
               fitted(viewport.width / shape.aspect(), viewport.height)};
  }
};

/// What the panels take of the window, in pixels.
struct Margins {
  uint32_t side = 0;  ///< The side bar's width.
  uint32_t bar = 0;   ///< The height of the menu bar, and of the status bar.
};

/// These widths are for a UI scale of 1.
inline constexpr float kDefaultSideBarWidth = 340.0f;
inline constexpr float kMinSideBarWidth = 320.0f;
inline constexpr float kMaxSideBarWidth = 800.0f;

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

inline ImageSize window_size_for(ImageSize picture, Margins margins) {
  return {picture.width + margins.side, picture.height + 2 * margins.bar};
}

}  // namespace glimmer::viewer
