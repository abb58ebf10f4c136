#include "viewer/panels/side_bar.h"

#include <array>

#include "viewer/gui/widgets.h"
#include "viewer/panels/backdrop_panel.h"
#include "viewer/panels/camera_panel.h"
#include "viewer/panels/render_panel.h"

namespace glimmer::viewer {
namespace {

constexpr std::array kTabNames = {"Materials", "Camera", "Environment", "Render"};  // In Tab's order.

}  // namespace

void SideBar::draw(const Layout& layout, Scene* scene, float metered_exposure) {
  const Vec2 corner(layout.picture.width, 0);
  const Vec2 size(layout.window.width - layout.picture.width, layout.picture.height);
  // The tabs have a window of their own, so that they stay put when a panel scrolls.
  const float tabs_height = min(ImGui::GetStyle().WindowPadding.y + ImGui::GetFrameHeight(), size.y);
  begin_fixed_window("tabs", corner, {size.x, tabs_height},
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  draw_tabs();
  ImGui::End();

  begin_fixed_window(kTabNames[static_cast<size_t>(tab_)], corner + Vec2(0.0f, tabs_height),
                     size - Vec2(0.0f, tabs_height));
  if (scene) draw_panel(*scene, metered_exposure);
  ImGui::End();
}

void SideBar::show_material(uint32_t material) {
  materials_.select(material);
  requested_tab_ = Tab::Materials;
}

void SideBar::draw_tabs() {
  if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_NoTooltip)) return;
  for (size_t index = 0; index < kTabNames.size(); ++index) {
    const auto tab = static_cast<Tab>(index);
    const ImGuiTabItemFlags flags = requested_tab_ == tab ? ImGuiTabItemFlags_SetSelected : 0;
    if (!ImGui::BeginTabItem(kTabNames[index], nullptr, flags)) continue;
    tab_ = tab;
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
  requested_tab_.reset();
}

void SideBar::draw_panel(Scene& scene, float metered_exposure) {
  switch (tab_) {
    case Tab::Materials:
      return materials_.draw(scene);
    case Tab::Camera:
      return camera_panel(scene.camera);
    case Tab::Environment:
      environment_.draw(scene.environment);
      backdrop_panel(scene.backdrop);
      return lights_.draw(scene);
    case Tab::Render:
      return render_panel(scene.paths, scene.output, scene.display, metered_exposure);
  }
}

}  // namespace glimmer::viewer
