#include "viewer/gui/widgets.h"
#include "viewer/tools/overlay.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

class RegionTool final : public Tool {
 public:
  explicit RegionTool(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    const auto choose = [this] { is_choosing_ = editor_.shows_frame = true; };
    return {{.menu = Menu::Camera, .name = "Choose a region to render…", .run = choose},
            {.menu = Menu::Camera,
             .name = "Render the whole picture",
             .run = [this] { region() = {}; },
             .enabled = [this] { return region() != Region{}; }}};
  }

  void reset() override {
    is_choosing_ = false;
    start_.reset();
  }

  bool handle(const InputEvent& event) override {
    if (!is_choosing_) return false;
    pointer_ = glm::clamp(event.pointer / picture_size(), 0.0f, 1.0f);
    const bool is_left = event.code == GLFW_MOUSE_BUTTON_LEFT;
    if (event.kind == InputEvent::Kind::ButtonDown && is_left) start_ = pointer_;
    if (event.kind == InputEvent::Kind::ButtonUp && is_left && start_) {
      if (start_->x != pointer_.x && start_->y != pointer_.y) region() = dragged();
      reset();
    }
    const bool cancels = event.kind == InputEvent::Kind::KeyDown && event.code == GLFW_KEY_ESCAPE;
    if (cancels) reset();
    return cancels || start_.has_value();
  }

  void draw_overlay() override {
    if (is_choosing_)
      overlay_label("Drag over the part to render",
                    editor_.layout.to_window({0.5f * picture_size().x, em(0.75f)}), 0.5f);
    // In a picture of another shape, the region would not be where the file will have it.
    const Region shown = start_ ? dragged() : region();
    if (shown != Region{} && editor_.shows_frame)
      Overlay(editor_).box(shown.lower * picture_size(), shown.upper * picture_size(), kErrorColor);
  }

 private:
  Region& region() { return editor_.scene().output.region; }
  Region dragged() const { return {glm::min(*start_, pointer_), glm::max(*start_, pointer_)}; }
  Vec2 picture_size() const { return {editor_.layout.picture.width, editor_.layout.picture.height}; }

  Editor& editor_;
  bool is_choosing_ = false;
  std::optional<Vec2> start_;
  Vec2 pointer_{0.0f};
};

}  // namespace

std::unique_ptr<Tool> make_region_tool(Editor& editor) { return std::make_unique<RegionTool>(editor); }

}  // namespace glimmer::viewer
