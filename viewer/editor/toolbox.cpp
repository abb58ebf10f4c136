#include "viewer/editor/toolbox.h"

#include <algorithm>

#include <imgui.h>

namespace glimmer::viewer {

void Toolbox::add(const Actions& actions) { actions_.insert(actions_.end(), actions.begin(), actions.end()); }

void Toolbox::add(Tools tools) {
  for (std::unique_ptr<Tool>& tool : tools) {
    for (Action& action : tool->actions()) {
      action.enabled = [this, own = action.enabled] { return active_ && (!own || own()); };
      actions_.push_back(std::move(action));
    }
    for (const Gesture& gesture : tool->gestures()) gestures_.push_back(gesture);
    tools_.push_back(std::move(tool));
  }
}

void Toolbox::handle(const InputEvent& event) {
  const bool is_release = event.kind == InputEvent::Kind::ButtonUp || event.kind == InputEvent::Kind::KeyUp;
  for (const auto& tool : active_tools()) {
    if (tool->handle(event) && !is_release) return;
  }
  if (event.kind != InputEvent::Kind::KeyDown) return;
  const auto found = std::ranges::find_if(actions_, [&](const Action& action) {
    return (action.shortcut.matches(event) || action.alternative.matches(event)) && action.is_enabled();
  });
  if (found != actions_.end()) found->run();
}

void Toolbox::reset() {
  active_ = true;
  for (const auto& tool : tools_) tool->reset();
}

void Toolbox::advance(float seconds) {
  for (const auto& tool : active_tools()) tool->advance(seconds);
}

bool Toolbox::animating() const { return std::ranges::any_of(active_tools(), &Tool::animating); }

void Toolbox::adjust(Scene& shown) const {
  for (const auto& tool : active_tools()) tool->adjust(shown);
}

void Toolbox::draw_overlays(const Layout& layout) {
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  const Vec2 corner = layout.corner();
  canvas.PushClipRect({corner.x, corner.y},
                      {corner.x + layout.picture.width, corner.y + layout.picture.height});
  for (const auto& tool : active_tools()) tool->draw_overlay();
  canvas.PopClipRect();
}

}  // namespace glimmer::viewer
