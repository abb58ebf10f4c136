#include "glimmer/scene/subtrees.h"
#include "viewer/editor/viewport.h"
#include "viewer/objects/arranging.h"
#include "viewer/tools/overlay.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

class SelectionTool final : public Tool {
 public:
  explicit SelectionTool(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    const auto has_selection = [this] { return editor_.selected_node() != kNone; };
    return {{.menu = Menu::Edit,
             .name = "Select all",
             .shortcut = {GLFW_KEY_A, true},
             .run = [this] { select_roots(); },
             .starts_group = true},
            {Menu::Edit, "Select the parent", {GLFW_KEY_U}, [this] { select_parents(); }, has_selection},
            {Menu::Edit,
             "Select by material",
             {GLFW_KEY_M, false, true},
             [this] { select_by_material(); },
             [this] { return editor_.selected_material() != kNone; }},
            {Menu::Edit, "Select nothing", {GLFW_KEY_ESCAPE}, [this] { select({}); }, has_selection}};
  }

  std::vector<Gesture> gestures() const override {
    return {{"Ctrl+click", "Select one more, or one fewer"},
            {"Ctrl+drag", "Select what is in a box"},
            {"Right click", "Menu"}};
  }

  void reset() override { press_.reset(); }

  bool handle(const InputEvent& event) override {
    pointer_ = event.pointer;
    if (event.kind == InputEvent::Kind::ButtonDown && !editor_.point_request &&
        (event.code == GLFW_MOUSE_BUTTON_RIGHT || (event.code == GLFW_MOUSE_BUTTON_LEFT && event.control)))
      press_ = Press{event.code, event.pointer};
    if (!press_) return false;
    // A right button that is held while flying or turning the wheel is no click either.
    press_->is_drag |= distance(pointer_, press_->start) > kDragPixels * editor_.ui_scale ||
                       event.kind == InputEvent::Kind::Wheel ||
                       (event.kind == InputEvent::Kind::KeyDown && !selects());
    if (event.kind == InputEvent::Kind::ButtonUp && event.code == press_->button)
      release(*std::exchange(press_, std::nullopt));
    return press_ && selects();
  }

  void draw_overlay() override {
    if (press_ && selects() && press_->is_drag)
      Overlay(editor_).box(press_->start, pointer_, kSelectionColor);
  }

 private:
  static constexpr float kDragPixels = 4.0f;

  struct Press {
    int button;
    Vec2 start;
    bool is_drag = false;
  };

  const Scene& scene() const { return editor_.scene(); }
  bool selects() const { return press_->button == GLFW_MOUSE_BUTTON_LEFT; }
  void select(const std::vector<uint32_t>& nodes) { editor_.selection.select_nodes(scene(), nodes); }

  void release(const Press& press) {
    const bool is_left = press.button == GLFW_MOUSE_BUTTON_LEFT;
    if (press.is_drag) {
      if (is_left) select(nodes_in_box(scene(), editor_.viewport.projection(), press.start, pointer_));
      return;
    }
    editor_.picker.pick(press.start, [this, is_left](const std::optional<Pick>& pick) {
      const uint32_t node = pick ? pick->node : kNone;
      if (!is_left) return open_menu_on(node);
      if (node != kNone) editor_.selection.toggle_node(scene(), node);
    });
  }

  void open_menu_on(uint32_t node) {
    if (node == kNone || !nodes_under(scene(), editor_.selected_nodes())[node])
      editor_.selection.select_node(scene(), node);
    editor_.wants_context_menu = true;
  }

  void select_roots() {
    std::vector<uint32_t> roots;
    for (uint32_t node = 0; node < scene().nodes.size(); ++node) {
      if (scene().nodes[node].parent == kNone) roots.push_back(node);
    }
    select(roots);
  }

  void select_parents() {
    std::vector<uint32_t> nodes = editor_.selected_nodes();
    for (uint32_t& node : nodes)
      node = scene().nodes[node].parent == kNone ? node : scene().nodes[node].parent;
    select(topmost_nodes(scene(), nodes));
  }

  void select_by_material() {
    const uint32_t material = editor_.selected_material();
    select(nodes_wearing(scene(), {&material, 1}));
  }

  Editor& editor_;
  std::optional<Press> press_;
  Vec2 pointer_{0.0f};
};

}  // namespace

std::unique_ptr<Tool> make_selection_tool(Editor& editor) { return std::make_unique<SelectionTool>(editor); }

}  // namespace glimmer::viewer
