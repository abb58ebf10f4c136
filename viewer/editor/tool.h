#pragma once

#include <memory>

#include "viewer/editor/action.h"
#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// Something that acts on the picture. It is given the Editor when it is made, and is used only once there
/// is a scene.
class Tool {
 public:
  virtual ~Tool() = default;

  /// The toolbox calls these two only once.
  virtual Actions actions() { return {}; }
  virtual std::vector<Gesture> gestures() const { return {}; }

  /// Called when another scene has been opened.
  virtual void reset() {}

  /// Returns true to keep the event from later tools and from the shortcuts; a release reaches every tool
  /// regardless. The pointer is in the picture's pixels. Presses that are meant for a panel never arrive.
  virtual bool handle(const InputEvent& /*event*/) { return false; }

  /// Called once for each frame that is drawn. Without input, frames are drawn only while a tool is
  /// animating().
  virtual void advance(float /*seconds*/) {}
  virtual bool animating() const { return false; }

  /// Changes the copy of the scene that the window renders, which is neither saved nor undone.
  virtual void adjust(Scene& /*shown*/) const {}

  /// Draws on ImGui's background list, which is clipped to the picture; see Layout::to_window. It may run
  /// several times for a frame.
  virtual void draw_overlay() {}
};

using Tools = std::vector<std::unique_ptr<Tool>>;

}  // namespace glimmer::viewer
