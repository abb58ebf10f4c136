#pragma once

#include <optional>

#include "viewer/app/preferences.h"
#include "viewer/editor/action.h"
#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// Divides the window between the picture and the panels as the user likes it, and keeps the editor's layout
/// up to date.
class WindowLayout {
 public:
  /// A `picture_size` from the command line is used in place of the preferred one, and is not remembered.
  WindowLayout(Editor& editor, StoredPreferences& preferences, std::optional<ImageSize> picture_size)
      : editor_(editor), preferences_(preferences), picture_size_(picture_size) {}

  ImageSize first_window_size() const;
  /// The scale of the UI on a screen of this scale, with the user's zoom.
  float scale(float screen_scale) const;

  void measure(ImageSize window, uint32_t timeline_height);
  void fit_picture();
  /// Stores the sizes in the preferences, for the next start.
  void store_sizes();

  Actions actions();
  float& side_bar_width() { return side_bar_width_; }

 private:
  Margins margins() const { return panel_margins(editor_.ui_scale, side_bar_width_); }
  void zoom_by(float step);

  Editor& editor_;
  StoredPreferences& preferences_;
  std::optional<ImageSize> picture_size_;
  float side_bar_width_ = preferences_->side_bar_width;
  bool panels_shown_ = true;
};

}  // namespace glimmer::viewer
