#include "viewer/panels/key_list.h"

#include <utility>

#include "viewer/gui/widgets.h"
#include "viewer/panels/menu_bar.h"

namespace glimmer::viewer {
namespace {

constexpr float kColumnEms = 23.0f;
constexpr float kInputEms = 9.0f;

struct Control {
  std::string_view group;
  std::string input;
  std::string_view effect;
};

std::vector<Control> list_controls(const std::vector<Gesture>& gestures, const Actions& actions) {
  std::vector<Control> controls;
  controls.reserve(gestures.size() + actions.size());
  for (const Gesture& gesture : gestures) controls.push_back({"Picture", gesture.input, gesture.effect});
  for (int menu = 0; menu <= static_cast<int>(Menu::Help); ++menu) {
    for (const Action& action : actions) {
      if (action.menu != static_cast<Menu>(menu) || action.shortcut.key == 0) continue;
      std::string input = shortcut_name(action.shortcut);
      if (action.alternative.key != 0) input += ", " + shortcut_name(action.alternative);
      controls.push_back({menu_name(action.menu), input, action.name});
    }
  }
  return controls;
}

}  // namespace

void key_list(const Layout& layout, const std::vector<Gesture>& gestures, const Actions& actions) {
  const Vec2 room = Vec2(layout.window.width, layout.window.height);
  const std::vector<Control> controls = list_controls(gestures, actions);
  const auto columns = static_cast<size_t>(clamp((room.x - em(3.0f)) / em(kColumnEms), 1.0f, 3.0f));
  const size_t rows = (controls.size() + columns - 1) / columns;

  ImGui::SetNextWindowSizeConstraints({0.0f, 0.0f}, {room.x, max(room.y - em(4.0f), em(4.0f))});
  begin_floating_window("keys", 0.5f * room, Vec2(0.5f));
  for (size_t first = 0; first < controls.size(); first += rows) {
    if (first > 0) ImGui::SameLine(em(0.75f) + (first / rows) * em(kColumnEms));
    ImGui::BeginGroup();
    std::string_view group;
    for (size_t index = first; index < std::min(first + rows, controls.size()); ++index) {
      const Control& control = controls[index];
      if (std::exchange(group, control.group) != control.group) {
        if (index > first) ImGui::Dummy({0.0f, em(0.25f)});
        text(group, kQuietColor);
      }
      text(control.input, ImGui::GetColorU32(ImGuiCol_CheckMark));
      ImGui::SameLine(em(kInputEms));
      text(control.effect);
    }
    ImGui::EndGroup();
  }
  ImGui::End();
}

}  // namespace glimmer::viewer
