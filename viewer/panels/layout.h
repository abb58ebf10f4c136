#pragma once

#include "glimmer/math/image.h"

namespace glimmer::viewer {

/// The picture is at the window's top left, with the side bar on its right and the status bar below both.
struct Layout {
  ImageSize window;
  ImageSize picture;

  bool has_panels() const { return picture != window; }
};

/// The side bar's width and the status bar's height.
inline ImageSize panel_margins(float ui_scale) {
  return {static_cast<uint32_t>(340.0f * ui_scale), static_cast<uint32_t>(28.0f * ui_scale)};
}

/// A window that is too small for the panels does without them.
inline Layout lay_out(ImageSize window, float ui_scale, bool panels_wanted) {
  const ImageSize margins = panel_margins(ui_scale);
  if (!panels_wanted || window.width <= margins.width || window.height <= margins.height) {
    return {window, window};
  }
  return {window, {window.width - margins.width, window.height - margins.height}};
}

inline ImageSize usual_picture_size(float ui_scale) {
  return {static_cast<uint32_t>(1280.0f * ui_scale), static_cast<uint32_t>(720.0f * ui_scale)};
}

inline ImageSize window_size_for(ImageSize picture, float ui_scale) {
  const ImageSize margins = panel_margins(ui_scale);
  return {picture.width + margins.width, picture.height + margins.height};
}

}  // namespace glimmer::viewer
