#pragma once

#include "glimmer/engine/reports.h"
#include "viewer/editor/dialogs.h"
#include "viewer/editor/document.h"
#include "viewer/editor/layout.h"
#include "viewer/editor/selection.h"
#include "viewer/materials/material_edits.h"
#include "viewer/motion/player.h"
#include "viewer/objects/gizmo.h"

namespace glimmer::viewer {

class Picker;
class Previews;
class Viewport;

/// The side bar's tabs, from the left.
enum class Tab : uint8_t { Objects, Materials, Library, Camera, Lighting, Render };

/// Has the next click on a surface do something other than select it.
struct PointRequest {
  const char* prompt = "";
  std::function<void(const Pick&)> use;
  bool repeats = false;  ///< It stays until Escape is pressed.
};

/// The state of the camera controls. None of it is saved with the scene.
struct CameraMode {
  bool walking = false;
  bool has_jumped = false;  ///< A walker has yet to stand up on the floor at the new place.
  float eye_height = 1.65f;
  /// The field of view to restore on leaving orthographic mode, where zooming changes it.
  float perspective_fov = 40.0f;
  ImageSize size_before_panorama;  ///< The output's.
};

/// The state that panels and tools work on. To edit, they simply change scene(). The history detects edits by
/// comparing scenes, and ends an undo step once no mouse button is down and no field is active.
struct Editor {
  Viewport& viewport;
  Picker& picker;
  Notifications& notifications;
  BackgroundWork& background;
  Dialogs& dialogs;
  Previews& previews;
  /// Reads an import again in another way, such as with another unit.
  std::function<void(const ImportOfNode&)> reinterpret;

  Document document;
  Player player{document.scene};
  Selection selection;
  Layout layout;
  CameraMode camera_mode;
  /// The gizmo starts switched off, so that orbiting after a click on a material cannot move anything.
  std::optional<GizmoMode> gizmo_mode;
  std::optional<PointRequest> point_request;
  bool wants_context_menu = false;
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
  /// A copy, so that it stays as it is while they are edited.
  std::vector<uint32_t> selected_nodes() const { return selection.nodes(scene()); }
};

}  // namespace glimmer::viewer
