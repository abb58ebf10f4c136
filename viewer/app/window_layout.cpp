#include "viewer/app/window_layout.h"

#include "viewer/window/window.h"

namespace glimmer::viewer {

ImageSize WindowLayout::first_window_size() const {
  const Vec2 preferred = preferences_->picture_size * editor_.ui_scale;
  const ImageSize picture{static_cast<uint32_t>(preferred.x), static_cast<uint32_t>(preferred.y)};
  return window_size_for(picture_size_.value_or(picture), margins());
}

float WindowLayout::scale(float screen_scale) const {
  return clamp(screen_scale * preferences_->zoom, 0.75f, 4.0f);
}

void WindowLayout::measure(ImageSize window, uint32_t timeline_height) {
  editor_.layout = lay_out(window, margins(), panels_shown_);
  editor_.layout.reserve_timeline(timeline_height);
  fit_picture();
}

void WindowLayout::fit_picture() {
  Layout& layout = editor_.layout;
  layout.picture = layout.viewport;
  if (editor_.shows_frame) layout.fit_picture(editor_.scene().output.size);
}

void WindowLayout::store_sizes() {
  const Layout& layout = editor_.layout;
  preferences_.change([&](Preferences& preferences) {
    preferences.side_bar_width = side_bar_width_;
    if (picture_size_ || !layout.has_panels()) return;
    preferences.picture_size = Vec2(layout.viewport.width, layout.bottom() - layout.top) / editor_.ui_scale;
  });
}

Actions WindowLayout::actions() {
  constexpr float kZoomStep = 0.125f;
  return {{.menu = Menu::View,
           .name = "Hide the panels",
           .shortcut = {GLFW_KEY_TAB},
           .run = [this] { panels_shown_ = !panels_shown_; },
           .starts_group = true},
          {Menu::View, "Larger text", {GLFW_KEY_EQUAL, true}, [this] { zoom_by(kZoomStep); }},
          {Menu::View, "Smaller text", {GLFW_KEY_MINUS, true}, [this] { zoom_by(-kZoomStep); }}};
}

void WindowLayout::zoom_by(float step) {
  const float zoom = clamp(preferences_->zoom + step, Preferences::kMinZoom, Preferences::kMaxZoom);
  preferences_.change([&](Preferences& preferences) { preferences.zoom = zoom; });
  Window::wake();
}

}  // namespace glimmer::viewer
