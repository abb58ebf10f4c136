#include "viewer/panels/toolbar.h"

#include "viewer/gui/icons.h"
#include "viewer/gui/widgets.h"

namespace glimmer::viewer {
namespace {

struct ToolbarEntry {
  Icon icon;
  const char* action;
  bool starts_group = false;
};

constexpr auto kToolbar = std::to_array<ToolbarEntry>({{Icon::Open, "Open…", true},
                                                       {Icon::Save, "Save"},
                                                       {Icon::Undo, "Undo"},
                                                       {Icon::Redo, "Redo"},
                                                       {Icon::Move, "Move", true},
                                                       {Icon::Rotate, "Rotate"},
                                                       {Icon::Scale, "Scale"},
                                                       {Icon::Drop, "Drop to the floor"},
                                                       {Icon::Label, "Label…", true},
                                                       {Icon::Section, "Section plane"},
                                                       {Icon::Highlight, "Highlight…"},
                                                       {Icon::Measure, "Measure"},
                                                       {Icon::Frame, "Frame the selection", true},
                                                       {Icon::FullScreen, "Full screen"},
                                                       {Icon::Render, "Render to a file…"}});

bool icon_button(Icon icon, const Action& action, float side) {
  const bool is_enabled = action.is_enabled();
  const ImVec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetWindowPos().y);
  ImGui::SetCursorScreenPos(corner);
  const bool clicked = ImGui::InvisibleButton(action.name, {side, side}) && is_enabled;
  if (is_enabled) report_part("Toolbar", action.name, 0.0f, 1.0f);
  const std::string keys = shortcut_name(action.shortcut);
  if (ImGui::IsItemHovered())
    tooltip((action.label ? action.label() : action.name) + (keys.empty() ? "" : "   " + keys));

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const bool is_on = action.checked && action.checked();
  if (is_on || (is_enabled && ImGui::IsItemHovered())) {
    canvas.AddRectFilled({corner.x + 1.0f, corner.y + 2.0f}, {corner.x + side - 1.0f, corner.y + side - 2.0f},
                         ImGui::GetColorU32(is_on ? ImGuiCol_Header : ImGuiCol_Button),
                         ImGui::GetStyle().FrameRounding);
  }
  const float size = em(1.25f);
  const float margin = std::floor(0.5f * (side - size));
  draw_icon(canvas, icon, {corner.x + margin, corner.y + margin}, size,
            is_enabled ? kTextColor : IM_COL32(90, 90, 96, 255));
  return clicked;
}

}  // namespace

const Action* toolbar(const Actions& actions, bool& is_pressed) {
  const float side = ImGui::GetWindowHeight();
  const Action* chosen = nullptr;
  ImGui::PushID("toolbar");
  for (const ToolbarEntry& entry : kToolbar) {
    const Action& action = find_action(actions, entry.action);
    if (ImGui::GetContentRegionAvail().x < side) break;
    ImGui::SameLine(0.0f, entry.starts_group ? em(1.0f) : 0.0f);
    if (icon_button(entry.icon, action, side)) chosen = &action;
    is_pressed |= ImGui::IsItemActive();
  }
  ImGui::PopID();
  return chosen;
}

}  // namespace glimmer::viewer
