#pragma once

#include <span>

#include "viewer/editor/tool.h"

namespace glimmer::viewer {

/// The tools and the table of actions. Tools, and their actions, are idle until the first reset().
class Toolbox {
 public:
  /// What is added first is offered input first.
  void add(const Actions& actions);
  void add(Tools tools);

  const Actions& actions() const { return actions_; }
  const std::vector<Gesture>& gestures() const { return gestures_; }
  bool active() const { return active_; }

  /// Offers the event to each tool, and then to the shortcuts.
  void handle(const InputEvent& event);

  /// Each of these calls the function of the same name in every tool.
  void reset();
  void advance(float seconds);
  bool animating() const;
  void adjust(Scene& shown) const;
  void draw_overlays(const Layout& layout);

 private:
  std::span<const std::unique_ptr<Tool>> active_tools() const {
    return {tools_.data(), active_ ? tools_.size() : 0};
  }

  Tools tools_;
  Actions actions_;
  std::vector<Gesture> gestures_;
  bool active_ = false;
};

}  // namespace glimmer::viewer
