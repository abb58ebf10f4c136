#include "viewer/panels/key_list.h"

#include <algorithm>
#include <span>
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

/// Each group's heading takes a row too.
size_t count_rows(std::span<const Control> controls) {
  std::string_view group;
  size_t rows = controls.size();
  for (const Control& control : controls)
    rows += std::exchange(group, control.group) != control.group ? 1 : 0;
  return rows;
}

/// Draws whole groups to fill about `rows`, and returns how many controls that took.
size_t draw_column(std::span<const Control> controls, size_t rows) {
  ImGui::BeginGroup();
  std::string_view group;
  size_t drawn = 0;
  for (const Control& control : controls) {
    if (std::exchange(group, control.group) != control.group) {
      const size_t size = std::ranges::count(controls, group, &Control::group);
      if (drawn > 0 && count_rows(controls.first(drawn)) + size / 2 >= rows) break;
      if (drawn > 0) ImGui::Dummy({0.0f, em(0.25f)});
      text(group, kMutedColor);
    }
    text(control.input, ImGui::GetColorU32(ImGuiCol_CheckMark));
    ImGui::SameLine(em(kInputEms));
    text(control.effect);
    ++drawn;
  }
  ImGui::EndGroup();
  return drawn;
}

}  // namespace

void key_list(const Layout& layout, const std::vector<Gesture>& gestures, const Actions& actions) {
  const Vec2 window = Vec2(layout.window.width, layout.window.height);
  const std::vector<Control> controls = list_controls(gestures, actions);
  const auto columns = static_cast<size_t>(clamp((window.x - em(3.0f)) / em(kColumnEms), 1.0f, 3.0f));

  ImGui::SetNextWindowSizeConstraints({0.0f, 0.0f}, {window.x, max(window.y - em(4.0f), em(4.0f))});
  ImGui::SetNextWindowPos({0.5f * window.x, 0.5f * window.y}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.375f));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1.0f);
  ImGui::Begin("keys", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  report_window("Keys");
  ImGui::PopStyleVar(2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5f), em(0.125f)});
  const size_t rows = (count_rows(controls) + columns - 1) / columns;
  for (size_t first = 0, column = 0; first < controls.size(); ++column) {
    if (column > 0) ImGui::SameLine(em(0.75f) + column * em(kColumnEms));
    first += draw_column(std::span(controls).subspan(first), column + 1 < columns ? rows : SIZE_MAX);
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace glimmer::viewer
