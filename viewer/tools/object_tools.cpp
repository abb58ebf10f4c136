
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/editor/viewport.h"
#include "viewer/objects/additions.h"
#include "viewer/objects/object_edits.h"
#include "viewer/tools/gizmo_tool.h"
#include "viewer/tools/light_markers.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

class ObjectTools final : public Tool {
 public:
  explicit ObjectTools(Editor& editor) : editor_(editor), gizmo_(editor), markers_(editor) {}

  Actions actions() override {
    Actions actions = gizmo_.actions();
    const auto on_selection = [&](const char* name, Shortcut shortcut,
                                  void (ObjectTools::*edit)(uint32_t)) -> Action& {
      return actions.emplace_back(Action{Menu::Object, name, shortcut,
                                         [this, edit] { (this->*edit)(selected()); },
                                         [this] { return selected() != kNone && !gizmo_.dragging(); }});
    };
    on_selection("Aim the light at the middle", {GLFW_KEY_Y}, &ObjectTools::aim_at_focus).enabled = [this] {
      return selected() != kNone && can_aim(scene(), selected());
    };
    on_selection("Duplicate", {GLFW_KEY_D, true}, &ObjectTools::duplicate_beside).starts_group = true;
    on_selection("Delete", {GLFW_KEY_DELETE}, &ObjectTools::remove);
    on_selection("Hide or show", {GLFW_KEY_H}, &ObjectTools::toggle_hidden).starts_group = true;
    on_selection("Isolate", {GLFW_KEY_H, false, true}, &ObjectTools::show_alone);
    actions.push_back({Menu::Object, "Show all", {GLFW_KEY_H, true}, [this] { show_all(scene()); }});
    on_selection("Select the parent", {GLFW_KEY_U}, &ObjectTools::select_parent).starts_group = true;
    on_selection("Select nothing", {GLFW_KEY_ESCAPE}, &ObjectTools::deselect);
    actions.push_back({.menu = Menu::View,
                       .name = "Outline and light markers",
                       .shortcut = {GLFW_KEY_M},
                       .run = [this] { overlays_enabled_ = !overlays_enabled_; },
                       .checked = [this] { return overlays_enabled_; }});
    for (size_t index = 0; index < kObjectKindNames.size(); ++index) {
      const auto kind = static_cast<ObjectKind>(index);
      actions.push_back({.menu = Menu::Add,
                         .name = kObjectKindNames[index],
                         .run = [this, kind] { add(kind); },
                         .starts_group = kind == ObjectKind::PointLight});
    }
    return actions;
  }

  std::vector<Gesture> gestures() const override { return {{"Drag a handle", "Ctrl snaps; Esc cancels"}}; }

  void reset() override { gizmo_.reset(); }

  bool handle(const InputEvent& event) override {
    return gizmo_.handle(event) || (shows_overlays() && markers_.handle(event));
  }

  void draw_overlay() override {
    const bool is_outlined = shows_overlays() && selected() != kNone;
    editor_.viewport.outline(is_outlined ? std::optional(scene().nodes[selected()].id) : std::nullopt,
                             2.0f * editor_.ui_scale);
    if (shows_overlays()) markers_.draw();
    gizmo_.draw_overlay();
  }

 private:
  Scene& scene() { return editor_.scene(); }
  uint32_t selected() const { return editor_.selected_node(); }
  void select(uint32_t node) { editor_.selection.select_node(scene(), node); }
  bool shows_overlays() const { return overlays_enabled_ && editor_.layout.has_panels(); }

  void remove(uint32_t node) { remove_node(scene(), node); }
  void toggle_hidden(uint32_t node) { scene().nodes.edit(node).hidden = !scene().nodes[node].hidden; }
  void show_alone(uint32_t node) { isolate(scene(), node); }

  void deselect(uint32_t /*node*/) {
    select(kNone);
    gizmo_.reset();
  }

  void select_parent(uint32_t node) {
    if (scene().nodes[node].parent != kNone) select(scene().nodes[node].parent);
  }

  /// Puts the copy to the right in the picture, so that it is not hidden in the original. It moves along x or
  /// z only, so that it stays on its floor.
  void duplicate_beside(uint32_t node) {
    const Projection view = editor_.viewport.projection();
    const Vec3 right = camera_axes(view.camera).right;
    const int axis = std::abs(right.x) >= std::abs(right.z) ? 0 : 2;
    const Bounds box = transform_bounds(node_to_world(scene(), node), local_bounds(scene(), node));
    Vec3 offset(0.0f);
    if (!box.empty()) {
      const float least = 40.0f * editor_.ui_scale * std::abs(view.pixel_size(box.center()));
      offset[axis] = std::copysign(max(1.1f * box.size()[axis], least), right[axis]);
    }
    select(duplicate(scene(), node, offset));
    gizmo_.turn_on();
  }

  /// Finds the surface in the middle of the picture, or else takes the camera's target.
  void with_focus(std::function<void(Vec3)> use) {
    const ImageSize size = editor_.layout.picture;
    editor_.picker.pick(0.5f * Vec2(size.width, size.height),
                        [this, then = std::move(use)](const std::optional<Pick>& pick) {
                          then(pick ? pick->position : scene().camera.target);
                        });
  }

  void aim_at_focus(uint32_t /*node*/) {
    with_focus([this](Vec3 focus) {
      if (selected() != kNone && can_aim(scene(), selected())) aim(scene(), selected(), focus);
    });
  }

  void add(ObjectKind kind) {
    with_focus([this, kind](Vec3 focus) {
      editor_.picker.pick(light_pixel(kind, editor_.layout.picture),
                          [this, kind, focus](const std::optional<Pick>& obstacle) {
                            select(add_object(scene(), kind, placement_at(focus, obstacle)));
                            editor_.tab = Tab::Objects;
                            gizmo_.turn_on();
                          });
    });
  }

  PlacementContext placement_at(Vec3 focus, const std::optional<Pick>& obstacle) {
    const Viewport& viewport = editor_.viewport;
    const DisplaySettings& display = scene().display;
    const bool shows_light = display.view == View::Light && !viewport.picture().empty();
    return {.view = viewport.projection(),
            .focus = focus,
            .exposure = display.exposure + (display.auto_exposure ? viewport.metered_exposure() : 0.0f),
            .brightness = shows_light ? center_brightness(viewport.picture().read()) : 0.0f,
            .obstacle = obstacle ? std::optional(obstacle->position) : std::nullopt};
  }

  Editor& editor_;
  GizmoTool gizmo_;
  LightMarkers markers_;
  bool overlays_enabled_ = true;
};

}  // namespace

std::unique_ptr<Tool> make_object_tools(Editor& editor) { return std::make_unique<ObjectTools>(editor); }

}  // namespace glimmer::viewer
