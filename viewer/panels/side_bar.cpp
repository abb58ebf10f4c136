#include "viewer/panels/side_bar.h"

#include <array>

#include "viewer/gui/widgets.h"
#include "viewer/panels/backdrop_panel.h"
#include "viewer/panels/render_panel.h"

namespace glimmer::viewer {
namespace {

constexpr std::array kTabNames = {"Objects", "Materials", "Library",
                                  "Camera",  "Lighting",  "Render"};  // In Tab's order.

/// The tabs share equally what their names leave of the width.
void draw_tabs(Tab& current, Vec2 corner, Vec2 size) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0.0f, 0.0f});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0f, 0.0f});
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, 0.0f);
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(0, 0, 0, 0));
  begin_fixed_window("Tabs", corner, size, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  float spare = size.x;
  for (const char* name : kTabNames) spare -= ImGui::CalcTextSize(name).x;
  float left = 0.0f;
  for (size_t index = 0; index < kTabNames.size(); ++index) {
    const bool is_current = current == static_cast<Tab>(index);
    const float width = ImGui::CalcTextSize(kTabNames[index]).x + spare / kTabNames.size();
    ImGui::SetCursorPos({std::exchange(left, left + width), 0.0f});
    ImGui::PushStyleColor(ImGuiCol_Text, is_current ? kTextColor : kMutedColor);
    if (button(kTabNames[index], {width, size.y})) current = static_cast<Tab>(index);
    ImGui::PopStyleColor();
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled(
        {end.x - width, end.y - (is_current ? em(0.125f) : 1.0f)}, end,
        ImGui::GetColorU32(is_current ? ImGuiCol_CheckMark : ImGuiCol_Separator));
  }
  ImGui::End();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
}

}  // namespace

void SideBar::draw(Editor& editor, bool has_scene, float metered_exposure, const Actions& actions) {
  const Layout& layout = editor.layout;
  const Vec2 corner(layout.viewport.width, layout.top);
  const Vec2 size(layout.window.width - layout.viewport.width, layout.bottom() - layout.top);
  // The tabs have a window of their own, so that they stay put when a panel scrolls.
  const float tabs_height = min(em(2.0f), size.y);
  draw_tabs(editor.tab, corner, {size.x, tabs_height});

  begin_fixed_window(kTabNames[static_cast<size_t>(editor.tab)], corner + Vec2(0.0f, tabs_height),
                     size - Vec2(0.0f, tabs_height));
  report_area("Side bar", corner + Vec2(0.0f, tabs_height), size - Vec2(0.0f, tabs_height));
  if (has_scene) draw_panel(editor, metered_exposure, actions);
  ImGui::End();
}

void SideBar::drag_edge(const Editor& editor, float& width) {
  const Layout& layout = editor.layout;
  const Vec2 corner(layout.viewport.width, layout.top + em(2.0f));
  const Vec2 size(em(0.375f), layout.bottom() - corner.y);
  report_area("Side bar edge", corner, size);
  const ImVec2 pointer = ImGui::GetMousePos();
  const float inward = pointer.x - corner.x;
  const bool hovered = inward >= 0.0f && inward < size.x && pointer.y > corner.y &&
                       pointer.y < layout.bottom() && !ImGui::IsAnyItemHovered() &&
                       !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) drag_ = inward;
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag_.reset();
  if (drag_ || (hovered && !ImGui::IsAnyMouseDown())) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (!drag_) return;
  const float edge = max(pointer.x - *drag_, em(4.0f));
  width = clamp((layout.window.width - edge) / editor.ui_scale, kMinSideBarWidth, kMaxSideBarWidth);
}

void SideBar::draw_panel(Editor& editor, float metered_exposure, const Actions& actions) {
  switch (editor.tab) {
    case Tab::Objects:
      return objects_.draw(editor);

    case Tab::Materials:
      return materials_.draw(editor);

    case Tab::Library:
      return library_.draw(editor);

    case Tab::Camera:
      return camera_.draw(editor);

    case Tab::Lighting:
      environment_.draw(editor);
      backdrop_panel(editor);
      return lights_.draw(editor);

    case Tab::Render:
      return render_panel(editor, metered_exposure, actions);
  }
}

}  // namespace glimmer::viewer
