#include "viewer/panels/menu_bar.h"

#include <algorithm>
#include <array>

#include "viewer/gui/widgets.h"
#include "viewer/panels/toolbar.h"

namespace glimmer::viewer {
namespace {

constexpr std::array kMenuNames = {"File",   "Edit",     "Add",  "Object", "Material",
                                   "Camera", "Timeline", "View", "Help"};

/// An empty name is a separator.
constexpr std::array kActionsOnSelection = {"Frame the selection",
                                            "Move",
                                            "Rotate",
                                            "Drop to the floor",
                                            "Place on a surface…",
                                            "",
                                            "Choose from the library",
                                            "Copy the material",
                                            "Paste the material",
                                            "Label…",
                                            "Section plane",
                                            "",
                                            "Select the parent",
                                            "Select by material",
                                            "Group",
                                            "Ungroup",
                                            "",
                                            "Duplicate",
                                            "Hide or show",
                                            "Isolate",
                                            "Delete"};
constexpr std::array kActionsOnNothing = {"Frame the scene",  "Select all", "Show all",        "",
                                          "Add a file…",      "Softbox",    "Curved backdrop", "",
                                          "Render to a file…"};

bool draw_action(const Action& action) {
  const std::string label = action.label ? action.label() : "";
  return menu_item(action.name, shortcut_name(action.shortcut).c_str(), action.checked && action.checked(),
                   action.is_enabled(), label.empty() ? nullptr : label.c_str());
}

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
    } else if (draw_action(action)) {
      chosen = &action;
    }
  }
  return chosen;
}

/// A narrow window leaves it to the title bar.
void draw_caption(std::string_view caption) {
  const float width = ImGui::CalcTextSize(caption.data(), caption.data() + caption.size()).x;
  const float start = ImGui::GetWindowWidth() - width - em(0.75f);
  if (start < ImGui::GetCursorPosX()) return;
  ImGui::SetCursorPosX(start);
  text(caption, kMutedColor);
}

}  // namespace

const char* menu_name(Menu menu) { return kMenuNames[static_cast<size_t>(menu)]; }

MenuState menu_bar(const Layout& layout, const Actions& actions, std::string_view caption) {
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
      ImGui::EndMenu();
    }
    ImGui::PopStyleVar();
    if (const Action* chosen = toolbar(actions, state.is_open)) state.chosen = chosen->run;
    draw_caption(caption);
    ImGui::EndMenuBar();
  }
  ImGui::End();
  return state;
}

MenuState context_menu(const Actions& actions, bool opens, bool has_selection) {
  if (opens) ImGui::OpenPopup("context");
  if (!ImGui::BeginPopup("context")) return {};
  report_window("Context");
  MenuState state{true};
  for (const std::string_view name :
       has_selection ? std::span<const char* const>(kActionsOnSelection) : kActionsOnNothing) {
    if (name.empty()) {
      ImGui::Separator();
    } else if (const Action& action = find_action(actions, name); draw_action(action)) {
      state.chosen = action.run;
    }
  }
  ImGui::EndPopup();
  return state;
}

}  // namespace glimmer::viewer
