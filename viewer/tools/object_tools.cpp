#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/editor/viewport.h"
#include "viewer/objects/arranging.h"
#include "viewer/objects/markings.h"
#include "viewer/objects/object_edits.h"
#include "viewer/objects/resting.h"
#include "viewer/tools/camera_commands.h"
#include "viewer/tools/gizmo_tool.h"
#include "viewer/tools/light_markers.h"
#include "viewer/tools/overlay.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

class ObjectTools final : public Tool {
 public:
  explicit ObjectTools(Editor& editor) : editor_(editor), gizmo_(editor), markers_(editor) {}

  Actions actions() override {
    Actions actions = gizmo_.actions();
    const auto on_selection = [&](const char* name, Shortcut shortcut,
                                  void (ObjectTools::*edit)()) -> Action& {
      return actions.emplace_back(Action{Menu::Object, name, shortcut, [this, edit] { (this->*edit)(); },
                                         [this] { return main() != kNone && !gizmo_.dragging(); }});
    };
    on_selection("Drop to the floor", {GLFW_KEY_PAGE_DOWN, false, true}, &ObjectTools::drop).starts_group =
        true;
    on_selection("Place on a surface…", {GLFW_KEY_G, false, true}, &ObjectTools::ask_for_surface);
    on_selection("Aim the light at the middle", {GLFW_KEY_Y}, &ObjectTools::aim_at_focus).enabled = [this] {
      return main() != kNone && can_aim(scene(), main());
    };
    on_selection("Group", {GLFW_KEY_G, true}, &ObjectTools::group).starts_group = true;
    on_selection("Ungroup", {GLFW_KEY_G, true, true}, &ObjectTools::ungroup).enabled = [this] {
      return main() != kNone &&
             std::ranges::find(scene().nodes, main(), &Node::parent) != scene().nodes.end();
    };
    on_selection("Move to the top level", {}, &ObjectTools::move_to_top);
    on_selection("Duplicate", {GLFW_KEY_D, true}, &ObjectTools::duplicate_beside).starts_group = true;
    on_selection("Delete", {GLFW_KEY_DELETE}, &ObjectTools::remove);
    on_selection("Hide or show", {GLFW_KEY_H}, &ObjectTools::toggle_hidden).starts_group = true;
    on_selection("Isolate", {GLFW_KEY_H, false, true}, &ObjectTools::show_alone);
    actions.push_back({Menu::Object, "Show all", {GLFW_KEY_H, true}, [this] { show_all(scene()); }});
    actions.push_back({.menu = Menu::View,
                       .name = "Outline and light markers",
                       .shortcut = {GLFW_KEY_M},
                       .run = [this] { overlays_enabled_ = !overlays_enabled_; },
                       .checked = [this] { return overlays_enabled_; }});
    return actions;
  }

  std::vector<Gesture> gestures() const override { return {{"Drag a handle", "Ctrl snaps; Esc cancels"}}; }

  void reset() override { gizmo_.reset(); }

  bool handle(const InputEvent& event) override {
    if (editor_.point_request && !gizmo_.dragging()) return false;
    if (gizmo_.handle(event)) return true;
    // Escape deselects, and the next click on a material must not find a gizmo in its way.
    if (event.kind == InputEvent::Kind::KeyDown && event.code == GLFW_KEY_ESCAPE) gizmo_.reset();
    return shows_overlays() && markers_.handle(event);
  }

  void draw_overlay() override {
    const bool is_outlined = shows_overlays() && main() != kNone;
    // An outline would run round every letter of a label, and hide it.
    const bool is_label = selected().size() == 1 && recipe_of<LabelRecipe>(scene(), main());
    editor_.viewport.outline(is_outlined && !is_label ? editor_.selection.ids() : std::vector<NodeId>(),
                             2.0f * editor_.ui_scale);
    if (shows_overlays()) markers_.draw();
    if (is_outlined) outline_unseen(main());
    gizmo_.draw_overlay();
  }

 private:
  Scene& scene() { return editor_.scene(); }
  uint32_t main() const { return editor_.selected_node(); }
  std::vector<uint32_t> selected() const { return editor_.selected_nodes(); }
  void select(const std::vector<uint32_t>& nodes) { editor_.selection.select_nodes(scene(), nodes); }
  bool shows_overlays() const { return overlays_enabled_ && editor_.layout.has_panels(); }

  void remove() { rearrange_nodes(scene(), selected()); }
  void show_alone() { isolate(scene(), selected()); }
  void drop() { drop_to_floor(scene(), selected()); }
  void group() { select({group_nodes(scene(), selected())}); }
  void ungroup() { select(ungroup_node(scene(), main())); }
  void move_to_top() { reparent_nodes(scene(), selected(), kNone); }

  void toggle_hidden() {
    const bool hidden = !scene().nodes[main()].hidden;
    for (const uint32_t node : selected()) scene().nodes.edit(node).hidden = hidden;
  }

  void ask_for_surface() {
    const auto place = [this](const Pick& spot) {
      if (main() == kNone) return;
      if (recipe_of<LabelRecipe>(scene(), main())) return select({place_label(scene(), main(), spot)});
      if (spot.node == kNone || !nodes_under(scene(), selected())[spot.node])
        place_on_surface(scene(), selected(), spot.position, spot.normal);
    };
    editor_.point_request = {"Click the surface to put it on", place};
  }

  /// Puts the copies to the right in the picture, so that they are not hidden in the originals. They move
  /// along x or z only, so that they stay on their floor.
  void duplicate_beside() {
    const Projection view = editor_.viewport.projection();
    const Vec3 right = camera_axes(view.camera).right;
    const int axis = std::abs(right.x) >= std::abs(right.z) ? 0 : 2;
    const Bounds box = editor_.selection.bounds(scene());
    const float least = 40.0f * editor_.ui_scale * std::abs(view.pixel_size(box.center()));
    Vec3 offset(0.0f);
    offset[axis] = std::copysign(max(1.1f * box.size()[axis], least), right[axis]);
    std::vector<uint32_t> nodes = topmost_nodes(scene(), selected());
    for (uint32_t& node : nodes) node = duplicate(scene(), node, offset);
    select(nodes);
    editor_.gizmo_mode = editor_.gizmo_mode.value_or(GizmoMode::Move);
  }

  void aim_at_focus() {
    with_focus(editor_, [this](const Pick& focus) {
      if (main() != kNone && can_aim(scene(), main())) aim(scene(), main(), focus.position);
    });
  }

  /// A section, a label and a softbox have no outline of their own, so they get a rectangle.
  void outline_unseen(uint32_t node) {
    const Node& unseen = scene().nodes[node];
    const Transform to_world = node_to_world(scene(), node);
    Vec2 half(0.0f);
    if (const auto* section = recipe_of<SectionRecipe>(scene(), node)) {
      if (section->crop) return outline_cube(to_world);
      const Bounds across = transform_bounds(inverse(to_world), editor_.document.subject);
      half = 1.1f * Vec2(max(-across.lower, across.upper));
    } else if (const auto* label = recipe_of<LabelRecipe>(scene(), node)) {
      half = 0.5f * label->size;
    } else if (!unseen.visibility.seen_by_camera && recipe_of<PlaneRecipe>(scene(), node)) {
      half = 0.5f * Vec2(scene().geometries[unseen.geometry]->bounds().size());
    }
    std::vector<Vec2> corners;
    for (const Vec2 side : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1)}) {
      const auto pixel = editor_.viewport.projection().pixel(transform_point(to_world, {side * half, 0.0f}));
      if (!pixel || half == Vec2(0.0f)) return;
      corners.push_back(*pixel);
    }
    Overlay(editor_).line(corners, kSelectionColor, 1.0f);
  }

  void outline_cube(const Transform& to_world) {
    const auto pixel_of = [&](int corner) {
      return editor_.viewport.projection().pixel(
          transform_point(to_world, Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5f));
    };
    for (int corner = 0; corner < 8; ++corner) {
      for (const int axis : {1, 2, 4}) {
        const auto start = pixel_of(corner);
        const auto end = pixel_of(corner | axis);
        if ((corner & axis) == 0 && start && end)
          Overlay(editor_).line(std::vector{*start, *end}, kSelectionColor, 1.0f);
      }
    }
  }

  Editor& editor_;
  GizmoTool gizmo_;
  LightMarkers markers_;
  bool overlays_enabled_ = true;
};

}  // namespace

std::unique_ptr<Tool> make_object_tools(Editor& editor) { return std::make_unique<ObjectTools>(editor); }

}  // namespace glimmer::viewer
