#include "viewer/panels/menu_bar.h"

#include <algorithm>
#include <array>

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {
namespace {

constexpr std::array kMenuNames = {"File",   "Edit",     "Add",  "Object", "Material",
                                   "Camera", "Timeline", "View", "Help"};

const Action* draw_items(Menu menu, const Actions& actions) {
  const Action* chosen = nullptr;
  bool first = true;
  for (const Action& action : actions) {
    if (action.menu != menu) continue;
    if (action.starts_group && !first) ImGui::Separator();
    first = false;
    if (action.submenu) {
      if (!begin_menu(action.name, action.is_enabled())) continue;
      action.submenu();
      ImGui::EndMenu();
    } else if (menu_item(action.name, shortcut_name(action.shortcut).c_str(),
                         action.checked && action.checked(), action.is_enabled())) {
      chosen = &action;
    }
  }
  return chosen;
}

void draw_caption(std::string_view caption) {
  const float width = ImGui::CalcTextSize(caption.data(), caption.data() + caption.size()).x;
  ImGui::SetCursorPosX(max(ImGui::GetWindowWidth() - width - em(0.75f), ImGui::GetCursorPosX()));
  text(caption, kMutedColor);
}

}  // namespace

const char* menu_name(Menu menu) { return kMenuNames[static_cast<size_t>(menu)]; }

MenuState menu_bar(const Layout& layout, Toolbox& toolbox, std::string_view caption) {
  const Actions& actions = toolbox.actions();
  ImGui::PushStyleColor(ImGuiCol_MenuBarBg, kBackgroundColor);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0f, 0.5f * (layout.top - ImGui::GetFontSize())});
  begin_fixed_window("Menu", Vec2(0.0f), Vec2(layout.window.width, layout.top),
                     ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
  const bool visible = ImGui::BeginMenuBar();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();

  MenuState state;
  if (visible) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(1.0f), em(0.5f)});
    for (size_t index = 0; index < kMenuNames.size(); ++index) {
      const auto menu = static_cast<Menu>(index);
      if (std::ranges::count(actions, menu, &Action::menu) == 0) continue;
      if (!begin_menu(menu_name(menu))) continue;
      state.is_open = true;
      if (const Action* chosen = draw_items(menu, actions)) state.chosen = chosen->run;
      toolbox.extend_menu(menu);
      ImGui::EndMenu();
    }
    ImGui::PopStyleVar();
    draw_caption(caption);
    ImGui::EndMenuBar();
  }
  ImGui::End();
  return state;
}

}  // namespace glimmer::viewer
