#pragma once

#include "viewer/editor/tool.h"
#include "viewer/objects/gizmo.h"
#include "viewer/objects/object_edits.h"

namespace glimmer::viewer {

/// The gizmo on the selected nodes, and the buttons that choose it.
class GizmoTool final : public Tool {
 public:
  explicit GizmoTool(Editor& editor) : editor_(editor) {}

  Actions actions() override;
  void reset() override;
  bool handle(const InputEvent& event) override;
  void draw_overlay() override;

  bool dragging() const { return drag_.has_value(); }

 private:
  /// The state when the button went down.
  struct Drag {
    std::vector<SavedTransform> starts;  ///< Of the selected nodes, in their order.
    Gizmo gizmo;
    Handle handle;
    Vec2 pointer;
  };

  std::optional<Gizmo> current_gizmo();
  float tolerance() const { return 9.0f * editor_.ui_scale; }
  bool grab(Vec2 pointer);
  bool follow(const Drag& drag, const InputEvent& event);
  void draw_buttons();

  Editor& editor_;
  std::optional<GizmoMode>& mode_ = editor_.gizmo_mode;
  bool snaps_ = false;
  bool local_axes_ = false;
  Vec2 pointer_{0.0f};
  std::optional<Drag> drag_;

  // Finding a node's centre takes a pass over the scene, so it is cached with what it depends on.
  Vec3 center_{0.0f};
  uint32_t center_node_ = kNone;
  SharedVector<Node> center_nodes_;
  Playback center_playback_;
};

}  // namespace glimmer::viewer
