#include "viewer/tools/gizmo_tool.h"

#include "viewer/editor/viewport.h"
#include "viewer/gui/widgets.h"
#include "viewer/objects/arranging.h"
#include "viewer/tools/overlay.h"

namespace glimmer::viewer {
namespace {

struct ModeEntry {
  GizmoMode mode;
  const char* name;
  int key;
};

constexpr auto kModes = std::to_array<ModeEntry>({{GizmoMode::Move, "Move", GLFW_KEY_G},
                                                  {GizmoMode::Rotate, "Rotate", GLFW_KEY_R},
                                                  {GizmoMode::Scale, "Scale", GLFW_KEY_T}});

constexpr std::array kAxisColors = {IM_COL32(240, 72, 84, 255), IM_COL32(128, 208, 48, 255),
                                    IM_COL32(64, 140, 255, 255)};
constexpr ImU32 kActiveColor = IM_COL32(255, 232, 96, 255);

void draw_tip(const Overlay& overlay, const Handle& handle, GizmoMode mode, ImU32 color, float size) {
  const Vec2 end = handle.points[1];
  const Vec2 along = (end - handle.points[0]) * (size / max(glm::distance(end, handle.points[0]), 1e-3f));
  const Vec2 across(-along.y, along.x);
  if (mode == GizmoMode::Move) {
    overlay.polygon(std::array{end + 1.4f * along, end - 1.2f * along + across, end - 1.2f * along - across},
                    color);
  } else {
    overlay.polygon(
        std::array{end + along + across, end - along + across, end - along - across, end + along - across},
        color);
  }
}

void draw_handle(const Editor& editor, const Handle& handle, GizmoMode mode, bool is_active) {
  const Overlay overlay(editor);
  const ImU32 color = is_active ? kActiveColor : kAxisColors[handle.axis];
  if (handle.kind == Handle::Kind::Center)
    return overlay.disc(handle.points[0], 5.5f, is_active ? color : kTextColor);
  if (handle.kind == Handle::Kind::Plane)
    return overlay.polygon(handle.points, color & IM_COL32(255, 255, 255, 190));
  overlay.line(handle.points, color, 2.5f);
  if (handle.kind == Handle::Kind::Axis) draw_tip(overlay, handle, mode, color, 5.5f * editor.ui_scale);
}

bool toggle_button(const char* name, bool is_on) {
  ImGui::PushStyleColor(ImGuiCol_Button, is_on ? ImGui::GetColorU32(ImGuiCol_Header) : IM_COL32(0, 0, 0, 0));
  const bool pressed = button(name);
  ImGui::PopStyleColor();
  return pressed;
}

}  // namespace

Actions GizmoTool::actions() {
  Actions actions;
  for (const ModeEntry& entry : kModes) {
    actions.push_back({.menu = Menu::Object,
                       .name = entry.name,
                       .shortcut = {entry.key},
                       .run = [this, &entry] { mode_ = entry.mode; },
                       .checked = [this, &entry] { return mode_ == entry.mode; }});
  }
  actions.push_back({.menu = Menu::Object,
                     .name = "Use its own axes",
                     .run = [this] { local_axes_ = !local_axes_; },
                     .checked = [this] { return local_axes_; }});
  actions.push_back({.menu = Menu::Object,
                     .name = "Snap to round steps",
                     .run = [this] { snaps_ = !snaps_; },
                     .checked = [this] { return snaps_; }});
  return actions;
}

void GizmoTool::reset() {
  mode_.reset();
  drag_.reset();
}

std::optional<Gizmo> GizmoTool::current_gizmo() {
  const Scene& scene = editor_.scene();
  const uint32_t node = editor_.selected_node();
  if (!mode_ || node == kNone) return std::nullopt;
  Gizmo gizmo{.mode = *mode_, .view = editor_.viewport.projection(), .radius = 88.0f * editor_.ui_scale};
  if (editor_.selection.nodes(scene).size() > 1) {
    gizmo.local = translation(editor_.selection.bounds(scene).center());
    return gizmo;
  }
  if (!drag_ &&
      (node != center_node_ || scene.nodes != center_nodes_ || scene.playback != center_playback_)) {
    const Bounds bounds = local_bounds(scene, node);
    center_ = bounds.empty() ? Vec3(0.0f) : bounds.center();
    center_node_ = node;
    center_nodes_ = scene.nodes;
    center_playback_ = scene.playback;
  }
  const PosedTransform posed = posed_transform(scene, node);
  gizmo.parent = posed.parent;
  gizmo.local = posed.local;
  gizmo.center = center_;
  gizmo.local_axes = local_axes_;
  return gizmo;
}

bool GizmoTool::handle(const InputEvent& event) {
  pointer_ = event.pointer;
  if (!drag_)
    return event.kind == InputEvent::Kind::ButtonDown && event.code == GLFW_MOUSE_BUTTON_LEFT &&
           grab(event.pointer);
  if (!follow(*drag_, event)) drag_.reset();
  return true;
}

bool GizmoTool::grab(Vec2 pointer) {
  const std::optional<Gizmo> gizmo = current_gizmo();
  if (!gizmo) return false;
  const std::vector<Handle> handles = gizmo->handles();
  const Handle* handle = handle_at(handles, pointer, tolerance());
  if (!handle) return false;
  editor_.player.pause();  // An animated node would otherwise carry the handle away from the pointer.
  drag_ = Drag{{}, *gizmo, *handle, pointer};
  for (const uint32_t node : editor_.selected_nodes())
    drag_->starts.push_back(save_transform(editor_.scene().nodes[node]));
  return true;
}

/// Returns whether the drag goes on.
bool GizmoTool::follow(const Drag& drag, const InputEvent& event) {
  Scene& scene = editor_.scene();
  const std::vector<uint32_t> nodes = editor_.selected_nodes();
  if (!std::ranges::equal(editor_.selection.ids(), drag.starts, {}, {}, &SavedTransform::id)) return false;
  const auto restore = [&] {
    for (size_t index = 0; index < nodes.size(); ++index)
      restore_transform(scene.nodes.edit(nodes[index]), drag.starts[index]);
  };
  const auto dragged =
      event.kind == InputEvent::Kind::Move
          ? drag.gizmo.drag(drag.handle, drag.pointer, event.pointer, event.control != snaps_)
          : std::nullopt;
  if (dragged) {
    restore();
    if (nodes.size() == 1) {
      move_posed_node(scene.nodes.edit(nodes.front()), drag.gizmo.local, *dragged);
    } else {
      move_in_world(scene, nodes, *dragged * inverse(drag.gizmo.local));
    }
  }
  if (event.kind == InputEvent::Kind::KeyDown && event.code == GLFW_KEY_ESCAPE) {
    restore();
    return false;
  }
  return event.kind != InputEvent::Kind::ButtonUp || event.code != GLFW_MOUSE_BUTTON_LEFT;
}

void GizmoTool::draw_overlay() {
  if (editor_.selected_node() != kNone && editor_.layout.has_panels() &&
      (mode_ || editor_.tab == Tab::Objects))
    draw_buttons();
  const std::optional<Gizmo> gizmo = current_gizmo();
  if (!gizmo || editor_.point_request) return;
  const std::vector<Handle> handles = gizmo->handles();
  const Handle* hovered = ImGui::IsAnyMouseDown() ? nullptr : handle_at(handles, pointer_, tolerance());
  const Handle* active = drag_ ? &drag_->handle : hovered;
  for (const Handle& handle : handles)
    draw_handle(editor_, handle, gizmo->mode,
                active && active->kind == handle.kind && active->axis == handle.axis);
}

void GizmoTool::draw_buttons() {
  const Vec2 corner(editor_.layout.viewport.width - em(0.5f), editor_.layout.top + em(0.5f));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.25f), em(0.25f)});
  begin_floating_window("Gizmo", corner, {1.0f, 0.0f});
  ImGui::PopStyleVar();
  if (toggle_button("Select", !mode_)) mode_.reset();
  for (const ModeEntry& entry : kModes) {
    ImGui::SameLine(0.0f, em(0.125f));
    if (toggle_button(entry.name, mode_ == entry.mode)) mode_ = entry.mode;
    tooltip("Key: " + shortcut_name({entry.key}));
  }
  ImGui::End();
}

}  // namespace glimmer::viewer
