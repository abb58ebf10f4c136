#pragma once

#include "viewer/panels/environment_panel.h"
#include "viewer/panels/layout.h"
#include "viewer/panels/lights_panel.h"
#include "viewer/panels/materials_panel.h"

namespace glimmer::viewer {

/// The panels, each on a tab. They edit the scene and know nothing of rendering it.
class SideBar {
 public:
  explicit SideBar(EnvironmentPanel::MapLoader load_map) : environment_(std::move(load_map)) {}

  /// `scene` is null until one has loaded.
  void draw(const Layout& layout, Scene* scene, float metered_exposure);

  void show_material(uint32_t material);

 private:
  enum class Tab : uint8_t { Materials, Camera, Environment, Render };

  void draw_tabs();
  void draw_panel(Scene& scene, float metered_exposure);

  MaterialsPanel materials_;
  EnvironmentPanel environment_;
  LightsPanel lights_;
  Tab tab_ = Tab::Materials;
  std::optional<Tab> requested_tab_;
};

}  // namespace glimmer::viewer
