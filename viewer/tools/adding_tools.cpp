#include "glimmer/io/image/read_image.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/editor/viewport.h"
#include "viewer/objects/additions.h"
#include "viewer/objects/arranging.h"
#include "viewer/objects/markings.h"
#include "viewer/objects/object_edits.h"
#include "viewer/tools/camera_commands.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

class AddingTools final : public Tool {
 public:
  explicit AddingTools(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    Actions actions;
    for (size_t index = 0; index < kObjectKindNames.size(); ++index) {
      const auto kind = static_cast<ObjectKind>(index);
      actions.push_back({.menu = Menu::Add,
                         .name = kObjectKindNames[index],
                         .run = [this, kind] { add(kind); },
                         .starts_group = kind == ObjectKind::PointLight});
    }
    actions.push_back({Menu::Add, "Highlight…", {GLFW_KEY_Y, false, true}, [this] { ask_for_highlight(); }});
    actions.push_back(
        {.menu = Menu::Add, .name = "Label…", .run = [this] { ask_for_label(); }, .starts_group = true});
    actions.push_back(
        {Menu::Add, "Section plane", {}, [this] { show(add_section(scene(), object_to_cut())); }});
    actions.push_back(
        {Menu::Add, "Crop box for a scan", {}, [this] { show(add_crop(scene(), object_to_cut())); }});
    return actions;
  }

 private:
  Scene& scene() { return editor_.scene(); }

  void show(uint32_t node) {
    editor_.selection.select_node(scene(), node);
    editor_.tab = Tab::Objects;
    editor_.gizmo_mode = editor_.gizmo_mode.value_or(GizmoMode::Move);
  }

  void add(ObjectKind kind) {
    with_focus(editor_, [this, kind](const Pick& focus) {
      editor_.picker.pick(light_pixel(kind, editor_.layout.picture),
                          [this, kind, focus](const std::optional<Pick>& obstacle) {
                            show(add_object(scene(), kind, placement_at(focus.position, obstacle)));
                          });
    });
  }

  PlacementContext placement_at(Vec3 focus, const std::optional<Pick>& obstacle) {
    const Viewport& viewport = editor_.viewport;
    const DisplaySettings& display = scene().display;
    const bool shows_light = display.view == View::Light && !viewport.picture().empty();
    return {.view = viewport.projection(),
            .focus = focus,
            .exposure = display.exposure + (display.is_metered() ? viewport.metered_exposure() : 0.0f),
            .brightness = shows_light ? center_brightness(viewport.picture().read()) : 0.0f,
            .obstacle = obstacle ? std::optional(obstacle->position) : std::nullopt};
  }

  /// It moves the selected light, or else adds a softbox.
  void ask_for_highlight() {
    const auto place = [this](const Pick& spot) {
      if (editor_.selected_node() == kNone || !gives_light(scene(), editor_.selected_node()))
        editor_.selection.select_node(
            scene(), add_object(scene(), ObjectKind::Softbox, placement_at(spot.position, {})));
      place_highlight(scene(), editor_.selected_node(), spot.position, spot.normal);
      editor_.tab = Tab::Objects;
    };
    editor_.point_request = {"Click where the light is to show. Esc ends", place, true};
  }

  void ask_for_label() {
    const auto ask_for_place = [this](const Texture& texture) {
      editor_.point_request = {"Click where the label goes", [this, texture](const Pick& spot) {
                                 editor_.selection.select_node(scene(), add_label(scene(), spot, texture));
                                 editor_.tab = Tab::Objects;
                               }};
    };
    editor_.dialogs.ask_for_file(
        {"Choose the label's image", {kImageExtensions.begin(), kImageExtensions.end()}},
        [this, ask_for_place](const std::string& path) {
          editor_.background.run_job("Loading " + path + "…", [ask_for_place, path] {
            return [ask_for_place, texture = load_texture(path)] { ask_for_place(texture); };
          });
        });
  }

  /// The selected object, or else the main model.
  uint32_t object_to_cut() {
    uint32_t target = surface_owner(scene(), editor_.selected_node());
    if (target == kNone || gives_light(scene(), target)) target = main_model(scene());
    return target;
  }

  Editor& editor_;
};

}  // namespace

std::unique_ptr<Tool> make_adding_tools(Editor& editor) { return std::make_unique<AddingTools>(editor); }

}  // namespace glimmer::viewer
