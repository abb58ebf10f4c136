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

/// The state of the camera controls. None of it is saved with the scene.
struct CameraMode {
  ClickAction next_click = ClickAction::Select;
  bool walking = false;
  float eye_height = 1.65f;
  /// The field of view to restore on leaving orthographic mode, where zooming changes it.
  float perspective_fov = 40.0f;
};

/// The state that panels and tools work on. To edit, they simply change scene(). The history detects edits by
/// comparing scenes, and ends an undo step once no mouse button is down and no field is active.
struct Editor {
  Viewport& viewport;
  Picker& picker;
  Notifications& notifications;
  BackgroundWork& background;
  Dialogs& dialogs;

  Document document;
  Player player{document.scene};
  Camera first_view;  ///< The camera as it was when the document was opened.
  Selection selection;
  Layout layout;
  CameraMode camera_mode;
  std::optional<CopiedMaterial> copied_material;
  /// The picture has the shape of the output rather than that of the viewport.
  bool shows_frame = false;
  float ui_scale = 1.0f;
  Tab tab = Tab::Materials;
  uint32_t sample_limit = 0;  ///< The limit for the window. The scene's own is for rendering to a file.

  Scene& scene() { return document.scene; }
  const Scene& scene() const { return document.scene; }

  /// Each returns a valid index, or kNone.
  uint32_t selected_node() const { return selection.node(scene()); }
  uint32_t selected_material() const { return selection.material(scene()); }
};

}  // namespace glimmer::viewer
