#include <utility>

#include "viewer/controls/navigation.h"
#include "viewer/controls/views.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/widgets.h"
#include "viewer/motion/camera_edits.h"
#include "viewer/tools/camera_commands.h"
#include "viewer/tools/floor_follower.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

class CameraTools final : public Tool {
 public:
  explicit CameraTools(Editor& editor) : editor_(editor), floor_(editor) {}

  Actions actions() override {
    return {{Menu::Camera, "Frame the selection", {GLFW_KEY_F}, [this] { frame_selection(editor_); }},
            {Menu::Camera, "Frame the scene", {GLFW_KEY_F, false, true}, [this] { frame_scene(editor_); }},
            {Menu::Camera, "First view", {GLFW_KEY_HOME}, [this] { camera() = editor_.document.first_view; }},
            {Menu::Camera, "Add a bookmark", {GLFW_KEY_B}, [this] { bookmark(); }},
            {.menu = Menu::Camera,
             .name = "Orbit about a point",
             .shortcut = {GLFW_KEY_O},
             .run = [this] { ask_where_to_orbit(editor_); },
             .starts_group = true},
            {Menu::Camera, "Jump to a point", {GLFW_KEY_J}, [this] { ask_where_to_jump(editor_); }},
            {Menu::Camera, "Focus on a point", {GLFW_KEY_K}, [this] { ask_where_to_focus(editor_); }},
            side_action("Front", Side::Front, 1, false),
            side_action("Back", Side::Back, 1, true),
            side_action("Right", Side::Right, 3, false),
            side_action("Left", Side::Left, 3, true),
            side_action("Top", Side::Top, 7, false),
            side_action("Below", Side::Bottom, 7, true),
            {.menu = Menu::Camera,
             .name = "Orthographic",
             .shortcut = {GLFW_KEY_5},
             .run = [this] { set_orthographic(editor_, !camera().orthographic); },
             .checked = [this] { return camera().orthographic; },
             .alternative = {GLFW_KEY_KP_5},
             .starts_group = true},
            {.menu = Menu::Camera,
             .name = "Show the output's frame",
             .shortcut = {GLFW_KEY_0},
             .run = [this] { editor_.shows_frame = !editor_.shows_frame; },
             .checked = [this] { return editor_.shows_frame; },
             .alternative = {GLFW_KEY_KP_0}},
            {.menu = Menu::Camera,
             .name = "Walk",
             .shortcut = {GLFW_KEY_L},
             .run = [this] { set_walking(editor_, !mode().walking); },
             .checked = [this] { return mode().walking; }}};
  }

  std::vector<Gesture> gestures() const override {
    return {{"Click", "Select"},
            {"Double click", "Orbit about that point"},
            {"Drag", "Orbit"},
            {"Middle or Shift drag", "Pan"},
            {"Right drag", "Look around"},
            {"Wheel", "Zoom, or change speed"},
            {"W A S D", "Fly; Shift is faster"},
            {"Q E", "Down and up"}};
  }

  void reset() override {
    mode() = {};
    editor_.point_request.reset();
  }

  bool handle(const InputEvent& event) override {
    if (event.kind == InputEvent::Kind::KeyDown && event.code == GLFW_KEY_ESCAPE && editor_.point_request) {
      editor_.point_request.reset();
      return true;
    }
    if (event.kind == InputEvent::Kind::ButtonDown)
      double_click_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    const Vec3 eye = camera().eye;
    const std::optional<Vec2> click = navigation_.handle(event, navigation_context(), camera());
    if (camera().eye != eye) floor_.note_step();
    if (click) click_at(*click);
    return false;
  }

  void advance(float seconds) override {
    if (camera().orthographic) mode().walking = false;
    navigation_.advance(seconds, navigation_context(), camera());
    if (navigation_.flying()) floor_.note_step();
    if (std::exchange(mode().has_jumped, false)) floor_.stand_up();
    floor_.advance();
  }

  bool animating() const override { return navigation_.flying() || floor_.is_due(); }

  void draw_overlay() override {
    if (!editor_.point_request) return;
    const Vec2 top = editor_.layout.to_window({0.5f * editor_.layout.picture.width, em(0.75f)});
    overlay_label(editor_.point_request->prompt, top, 0.5f);
    report_area("Prompt", top, Vec2(1.0f));
  }

 private:
  Camera& camera() { return editor_.scene().camera; }
  CameraMode& mode() { return editor_.camera_mode; }

  NavigationContext navigation_context() {
    NavigationContext result{editor_.document.subject, editor_.layout.picture, editor_.ui_scale};
    if (mode().walking) result.eye_height = mode().eye_height;
    return result;
  }

  Action side_action(const char* name, Side side, int digit, bool control) {
    return {.menu = Menu::Camera,
            .name = name,
            .shortcut = {GLFW_KEY_0 + digit, control},
            .run = [this, side] { camera() = view_from(camera(), side); },
            .alternative = {GLFW_KEY_KP_0 + digit, control},
            .starts_group = side == Side::Front};
  }

  void bookmark() {
    const uint32_t added = add_bookmark(editor_.scene());
    editor_.notifications.info("Added the camera " + editor_.scene().cameras[added].name);
  }

  void click_at(Vec2 pixel) {
    const ImageSize size = editor_.layout.picture;
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= size.width || pixel.y >= size.height)
      return editor_.selection.select_node(editor_.scene(), kNone);
    if (!editor_.point_request && double_click_) ask_where_to_orbit(editor_);
    const std::optional<PointRequest> request = editor_.point_request;
    if (request && !request->repeats) editor_.point_request.reset();
    editor_.picker.pick(pixel, [this, request](const std::optional<Pick>& pick) {
      if (!request) return select(pick);
      if (pick) request->use(*pick);
    });
  }

  void select(const std::optional<Pick>& pick) {
    const uint32_t node = pick ? pick->node : kNone;
    editor_.selection.select_node(editor_.scene(), node);
    if (node != kNone && editor_.tab != Tab::Objects && editor_.tab != Tab::Library)
      editor_.tab = Tab::Materials;
  }

  Editor& editor_;
  Navigation navigation_;
  FloorFollower floor_;
  bool double_click_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_camera_tools(Editor& editor) { return std::make_unique<CameraTools>(editor); }

}  // namespace glimmer::viewer
