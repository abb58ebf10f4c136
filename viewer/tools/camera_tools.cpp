#include "viewer/tools/camera_tools.h"

#include "glimmer/engine/reports.h"
#include "viewer/controls/navigation.h"

namespace glimmer::viewer {
namespace {

class CameraTools final : public Tool {
 public:
  explicit CameraTools(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    return {{Menu::Camera, "Frame the scene", {GLFW_KEY_F}, [this] { frame_scene(); }},
            {Menu::Camera, "First view", {GLFW_KEY_HOME}, [this] { camera() = editor_.first_view; }}};
  }

  std::vector<Gesture> gestures() const override {
    return {{"Click", "Select"},
            {"Drag", "Orbit"},
            {"Middle or Shift drag", "Pan"},
            {"Right drag", "Look around"},
            {"Wheel", "Zoom, or change speed"},
            {"W A S D", "Fly; Shift is faster"},
            {"Q E", "Down and up"}};
  }

  bool handle(const InputEvent& event) override {
    if (const std::optional<Vec2> click = navigation_.handle(event, stage(), camera())) select_at(*click);
    return false;
  }

  void advance(float seconds) override { navigation_.advance(seconds, stage(), camera()); }
  bool animating() const override { return navigation_.flying(); }

 private:
  Camera& camera() { return editor_.scene().camera; }
  Stage stage() const { return {editor_.document.subject, editor_.layout.picture, editor_.ui_scale}; }

  void frame_scene() { camera() = frame_bounds(camera(), stage().bounds, editor_.layout.picture.aspect()); }

  void select_at(Vec2 pixel) {
    editor_.services.pick(pixel, [this](const std::optional<Pick>& pick) {
      editor_.selection.select_node(editor_.scene(), pick ? pick->node : kNone);
      if (pick && editor_.tab != Tab::Objects) editor_.tab = Tab::Materials;
    });
  }

  Editor& editor_;
  Navigation navigation_;
};

}  // namespace

std::unique_ptr<Tool> make_camera_tools(Editor& editor) { return std::make_unique<CameraTools>(editor); }

}  // namespace glimmer::viewer
