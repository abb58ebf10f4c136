#pragma once

#include "viewer/editor/dialogs.h"
#include "viewer/editor/document.h"
#include "viewer/editor/layout.h"
#include "viewer/editor/selection.h"
#include "viewer/materials/material_edits.h"
#include "viewer/motion/player.h"

namespace glimmer::viewer {

class Picker;
class Viewport;

/// The side bar's tabs, from the left.
enum class Tab : uint8_t { Objects, Materials, Camera, Lighting, Render };

/// What a click on a surface does.
enum class ClickAction : uint8_t { Select, Orbit, Jump, Focus };

/// How the camera is being handled. None of it is saved with the scene.
struct CameraMode {
  ClickAction next_click = ClickAction::Select;
  bool walking = false;
  float eye_height = 1.65f;
  float perspective_fov = 40.0f;  ///< To return to, as zooming an orthographic camera changes its own.
};

/// What panels and tools work on. To edit, they simply change scene(): undo finds out by comparing, and ends
/// a step once no mouse button is down and no field is active.
struct Editor {
  Viewport& viewport;
  Picker& picker;
  Notifications& notifications;
  BackgroundWork& background;
  Dialogs& dialogs;

  Document document;
  Player player{document.scene};
  Camera first_view;  ///< As the document was opened.
  Selection selection;
  Layout layout;
  CameraMode camera_mode;
  std::optional<CopiedMaterial> copied_material;
  bool shows_frame = false;  ///< The picture has the output's shape, whatever the window's.
  float ui_scale = 1.0f;
  Tab tab = Tab::Materials;
  uint32_t sample_limit = 0;  ///< The window's. The scene's own is for rendering to a file.

  Scene& scene() { return document.scene; }
  const Scene& scene() const { return document.scene; }

  /// Valid indices, or kNone.
  uint32_t selected_node() const { return selection.node(scene()); }
  uint32_t selected_material() const { return selection.material(scene()); }
};

}  // namespace glimmer::viewer
