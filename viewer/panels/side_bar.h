#pragma once

#include "viewer/editor/action.h"
#include "viewer/editor/editor.h"
#include "viewer/panels/camera_panel.h"
#include "viewer/panels/environment_panel.h"
#include "viewer/panels/library_panel.h"
#include "viewer/panels/lights_panel.h"
#include "viewer/panels/materials_panel.h"
#include "viewer/panels/objects_panel.h"

namespace glimmer::viewer {

/// The panels, each on a tab.
class SideBar {
 public:
  void draw(Editor& editor, bool has_scene, float metered_exposure, const Actions& actions);

  /// Lets the user drag its left edge. `width` is at a UI scale of 1.
  void drag_edge(const Editor& editor, float& width);

 private:
  void draw_panel(Editor& editor, float metered_exposure, const Actions& actions);

  std::optional<float> drag_;  ///< The pointer's distance from the edge, while that is being dragged.
  ObjectsPanel objects_;
  MaterialsPanel materials_;
  LibraryPanel library_;
  CameraPanel camera_;
  EnvironmentPanel environment_;
  LightsPanel lights_;
};

}  // namespace glimmer::viewer
