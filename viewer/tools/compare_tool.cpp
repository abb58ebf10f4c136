
#include "viewer/editor/viewport.h"
#include "viewer/gui/gui_renderer.h"
#include "viewer/gui/widgets.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

/// Shows a snapshot to the left of a line that can be dragged. It outlives the scene, so that two files can
/// be compared.
class CompareTool final : public Tool {
 public:
  explicit CompareTool(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    return {{.menu = Menu::View,
             .name = "Keep a snapshot",
             .shortcut = {GLFW_KEY_C},
             .run = [this] { keep(); },
             .enabled = [this] { return !picture().empty(); },
             .starts_group = true},
            {.menu = Menu::View,
             .name = "Compare with the snapshot",
             .shortcut = {GLFW_KEY_V},
             .run = [this] { shown_ = !shown_; },
             .enabled = [this] { return snapshot_ != nullptr; },
             .checked = [this] { return shown_; }}};
  }

  bool handle(const InputEvent& event) override {
    const bool left = event.code == GLFW_MOUSE_BUTTON_LEFT;
    if (event.kind == InputEvent::Kind::ButtonUp && left) dragging_ = false;
    if (event.kind == InputEvent::Kind::ButtonDown && left && is_on_line(event.pointer)) dragging_ = true;
    if (!dragging_ || (event.kind != InputEvent::Kind::ButtonDown && event.kind != InputEvent::Kind::Move))
      return false;
    split_ = saturate(event.pointer.x / size().x);
    return true;
  }

  void draw_overlay() override {
    if (!shown_) return;
    draw_snapshot();
    draw_line();
  }

 private:
  const Picture& picture() const { return editor_.viewport.picture(); }
  Vec2 size() const { return {editor_.layout.picture.width, editor_.layout.picture.height}; }
  float line() const { return std::round(split_ * size().x); }
  bool is_on_line(Vec2 pointer) const { return shown_ && std::abs(pointer.x - line()) <= em(0.5f); }

  ImVec2 at(float x, float y) const {
    const Vec2 point = editor_.layout.to_window({x, y});
    return {point.x, point.y};
  }

  void keep() {
    auto snapshot = std::make_unique<GuiImage>(picture().read());
    if (snapshot->is_blank())
      throw std::runtime_error("there is too little video memory to keep the picture");
    snapshot_ = std::move(snapshot);
    shown_ = true;
  }

  /// The snapshot is fitted by its height, like the camera's field of view, so it lines up in a window of any
  /// shape.
  void draw_snapshot() const {
    const float margin = 0.5f * (size().x - std::round(size().y * snapshot_->size().aspect()));
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.PushClipRect(at(0, 0), at(line(), size().y), true);
    canvas.AddRectFilled(at(0, 0), at(size().x, size().y), kBackgroundColor);
    canvas.AddImage(snapshot_->id(), at(margin, 0), at(size().x - margin, size().y));
    canvas.PopClipRect();
  }

  void draw_line() const {
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const bool lit = dragging_ || is_on_line(editor_.layout.to_picture({pointer.x, pointer.y}));
    const ImU32 color = lit ? ImGui::GetColorU32(ImGuiCol_CheckMark) : kTextColor;
    const float half_width = std::round(editor_.ui_scale);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled(at(line() - half_width, 0), at(line() + half_width, size().y), color);
    canvas.AddCircleFilled(at(line(), 0.5f * size().y), em(0.5f), kBackgroundColor);
    canvas.AddCircleFilled(at(line(), 0.5f * size().y), em(0.375f), color);
    overlay_label("Snapshot", editor_.layout.to_window({line() - em(0.5f), 0.5f * size().y - em(2.5f)}),
                  1.0f);
    overlay_label("Live", editor_.layout.to_window({line() + em(0.5f), 0.5f * size().y - em(2.5f)}), 0.0f);
  }

  Editor& editor_;
  std::unique_ptr<GuiImage> snapshot_;
  bool shown_ = false;
  bool dragging_ = false;
  float split_ = 0.5f;  ///< The line's position, as a fraction of the picture's width.
};

}  // namespace

std::unique_ptr<Tool> make_compare_tool(Editor& editor) { return std::make_unique<CompareTool>(editor); }

}  // namespace glimmer::viewer
