#pragma once

#include <deque>
#include <span>
#include <string>

#include "viewer/editor/layout.h"
#include "viewer/gui/gui_renderer.h"

namespace glimmer::viewer {

struct WelcomeChoice {
  bool wants_file = false;
  std::string location;  ///< A recent file or a built-in scene to open. It may be empty.
};

/// What a start without a scene offers: files, samples, and how to move.
class WelcomePanel {
 public:
  bool is_shown = false;

  WelcomeChoice draw(const Layout& layout, std::span<const std::string> recent_files);

 private:
  void draw_samples(WelcomeChoice& choice);

  std::deque<GuiImage> pictures_;
};

}  // namespace glimmer::viewer
