#include "viewer/app/viewer.h"

#include <algorithm>
#include <utility>

#include "viewer/app/jobs.h"
#include "viewer/app/screenshot.h"
#include "viewer/app/viewport.h"
#include "viewer/gui/gui.h"
#include "viewer/gui/theme.h"
#include "viewer/panels/file_browser.h"
#include "viewer/panels/key_list.h"
#include "viewer/panels/menu_bar.h"
#include "viewer/panels/notices.h"
#include "viewer/panels/side_bar.h"
#include "viewer/panels/status_bar.h"
#include "viewer/system/console.h"
#include "viewer/system/interrupt.h"
#include "viewer/tools/tools.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

constexpr double kAnimationInterval = 1.0 / 120.0;
/// ImGui measures a new window or tab in one frame and places it in the next.
constexpr int kSettlingFrames = 2;

class Viewer final : Services {
 public:
  explicit Viewer(const ViewerSetup& setup) : setup_(setup) {
    add_window_actions();
    for (const auto& tool : tools_) add_controls(*tool);
  }

  SessionStats run() {
    window_.show(window_size_for(setup_.picture_size.value_or(usual_picture_size(ui_scale_)), margins_));
    measure_window();
    load_document();
    run_frame();
    while (!window_.close_requested() && !interrupt_.interrupted()) {
      window_.wait(seconds_until_due());
      run_frame();
    }
    window_.hide();
    jobs_.finish_all();
    return stats_;
  }

 private:
  // The loop

  void run_frame() {
    jobs_.finish_ready();
    measure_window();
    const auto seconds = static_cast<float>(frame_clock_.lap());
    for (const auto& tool : active_tools()) tool->advance(seconds);
    answer_pick();
    while (const std::optional<InputEvent> event = window_.next_event()) run_interface(event);
    if (minimised()) return;

    show_scene();
    viewport_.refresh();
    for (int frame = 0; frame < kSettlingFrames; ++frame) run_interface(std::nullopt);
    show_scene();  // A field may commit its value a frame late.
    draw();
  }

  void run_interface(const std::optional<InputEvent>& event) {
    if (event) gui_.feed(*event);
    gui_.begin_frame(layout_.window);
    if (event && !meant_for_panels(*event)) handle(*event);
    if (!minimised()) lay_out_panels();
    gui_.end_frame();
  }

  void draw() {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBackdrop);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    viewport_.picture().draw(layout_.corner(), layout_.picture, layout_.window);
    gui_.draw();
    const Stopwatch stopwatch;
    window_.swap_buffers();
    stats_.swap_ms.add(stopwatch.milliseconds());
  }

  /// Everything else that can change the window wakes it.
  double seconds_until_due() const {
    if (minimised()) return kInfinity;
    if (std::ranges::any_of(active_tools(), &Tool::animating) || gui_.animating())
      return kAnimationInterval - frame_clock_.seconds();
    return notices_.seconds_until_change();
  }

  void show_scene() {
    if (!has_scene_ || minimised()) return;
    fit_picture();
    Scene shown = editor_.scene();
    shown.output.samples = editor_.sample_limit;
    for (const auto& tool : tools_) tool->adjust(shown);
    viewport_.show(shown, layout_.picture);
  }

  void measure_window() {
    layout_ = lay_out(window_.size(), margins_, panels_shown_);
    fit_picture();
  }

  void fit_picture() {
    layout_.picture = layout_.room;
    if (editor_.shows_frame) layout_.fit_picture(editor_.scene().output.size);
  }

  bool minimised() const { return layout_.window.pixel_count() == 0; }
  std::span<const std::unique_ptr<Tool>> active_tools() const {
    return {tools_.data(), has_scene_ ? tools_.size() : 0};
  }

  // Input

  /// A release never is, or a drag or a key could stick.
  bool meant_for_panels(const InputEvent& event) const {
    if (event.kind == Kind::KeyDown) return gui_.typing();
    return (event.kind == Kind::ButtonDown || event.kind == Kind::Wheel) && gui_.wants_pointer();
  }

  void handle(InputEvent event) {
    event.pointer = layout_.to_picture(event.pointer);
    const bool is_release = event.kind == Kind::ButtonUp || event.kind == Kind::KeyUp;
    for (const auto& tool : active_tools()) {
      if (tool->handle(event) && !is_release) return;
    }
    if (event.kind != Kind::KeyDown || minimised()) return;
    if (event.code == GLFW_KEY_ESCAPE) keys_shown_ = false;
    const auto action = std::ranges::find_if(actions_, [&](const Action& a) {
      return (a.shortcut.matches(event) || a.alternative.matches(event)) && a.is_enabled();
    });
    if (action != actions_.end()) survive(action->run);
  }

  void add_window_actions() {
    actions_ = {{.menu = Menu::File,
                 .name = "Save the picture",
                 .shortcut = {GLFW_KEY_P},
                 .run = [this] { save_picture(); },
                 .alternative = {GLFW_KEY_F12}},
                {Menu::File, "Quit", {GLFW_KEY_Q, true}, [this] { window_.request_close(); }},
                {Menu::View, "Hide the panels", {GLFW_KEY_TAB}, [this] { toggle_panels(); }},
                {Menu::Help, "Keys", {GLFW_KEY_F1}, [this] { keys_shown_ = !keys_shown_; }}};
  }

  void add_controls(Tool& tool) {
    for (Action& action : tool.actions()) {
      action.enabled = [this, own = action.enabled] { return has_scene_ && (!own || own()); };
      actions_.push_back(std::move(action));
    }
    for (const Gesture& gesture : tool.gestures()) gestures_.push_back(gesture);
  }

  void toggle_panels() {
    panels_shown_ = !panels_shown_;
    measure_window();
  }

  // Panels

  void lay_out_panels() {
    if (layout_.has_panels()) {
      const auto extend = [&](Menu menu) {
        for (const auto& tool : active_tools()) tool->extend_menu(menu);
      };
      if (const Action* action = menu_bar(layout_, actions_, extend, setup_.scene_name)) survive(action->run);
      side_bar_.draw(editor_, has_scene_, viewport_.metered_exposure());
      status_bar(layout_,
                 {stats_, editor_.sample_limit, setup_.device.fallback_reason, editor_.document.warnings},
                 keys_shown_);
    }
    draw_overlays();
    notices_.draw(layout_, standing_notices());
    if (keys_shown_) key_list(layout_, gestures_, actions_);
    if (const std::optional<std::string> path = browser_.draw())
      survive([&] { std::exchange(on_file_, {})(*path); });
  }

  void draw_overlays() {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Vec2 corner = layout_.corner();
    canvas.PushClipRect({corner.x, corner.y},
                        {corner.x + layout_.picture.width, corner.y + layout_.picture.height});
    for (const auto& tool : active_tools()) tool->draw_overlay();
    canvas.PopClipRect();
  }

  std::vector<Notice> standing_notices() const {
    std::vector<Notice> notices;
    for (std::string& note : jobs_.notes()) notices.push_back({Tone::News, std::move(note)});
    if (!viewport_.error().empty()) {
      notices.push_back({Tone::Error, "Cannot render: " + viewport_.error()});
    } else if (has_scene_ && viewport_.picture().empty()) {
      notices.push_back({Tone::News, "Preparing " + setup_.scene_name + "…"});
    }
    return notices;
  }

  // Services

  void announce(Tone tone, const std::string& message) override {
    say(message);
    notices_.post({tone, message});
  }

  void run_job(std::string note, std::function<Finish()> work) override {
    jobs_.start(std::move(note), [this, job = std::move(work)]() -> Finish {
      try {
        return [this, finish = job()] { survive(finish); };
      } catch (const std::exception& error) {
        return [this, message = describe(error)] { announce(Tone::Error, message); };
      }
    });
  }

  void ask_for_file(FileRequest request, std::function<void(const std::string&)> chosen) override {
    browser_.open(std::move(request));
    on_file_ = std::move(chosen);
  }

  void pick(Vec2 pixel, std::function<void(const std::optional<Pick>&)> answered) override {
    show_scene();  // The click must see the moves that came just before it.
    viewport_.request_pick(pixel);
    on_pick_ = std::move(answered);
  }

  Viewport& viewport() override { return viewport_; }

  void answer_pick() {
    std::optional<Pick> pick;
    if (!viewport_.take_pick(pick) || !on_pick_) return;
    if (pick && pick->node >= editor_.scene().nodes.size()) pick.reset();
    survive([&] { std::exchange(on_pick_, {})(pick); });
  }

  void survive(const std::function<void()>& step) {
    try {
      step();
    } catch (const std::exception& error) {
      announce(Tone::Error, describe(error));
    }
  }

  // Work beside the window

  void load_document() {
    const ImageSize size = minimised() ? usual_picture_size(ui_scale_) : layout_.picture;
    jobs_.start("Loading " + setup_.scene_name + "…",
                [this, size] { return [this, loaded = setup_.load(size)] { open(loaded); }; });
  }

  void open(const Document& document) {
    editor_.document = document;
    editor_.first_view = document.scene.camera;
    has_scene_ = true;
    for (const auto& tool : tools_) tool->reset();
    stats_.load_ms = document.load_ms;
    for (const std::string& warning : document.warnings) say("warning: " + warning);
    if (!setup_.device.fallback_reason.empty()) say("using the CPU: " + setup_.device.fallback_reason);
    if (stats_.display.fallback) say("copying each frame to the window: " + stats_.display.reason);
  }

  void save_picture() {
    if (viewport_.picture().empty()) return announce(Tone::Warning, "There is no picture to save yet");
    run_job("Saving the picture…", [this, picture = viewport_.picture().read()] {
      return [this, path = save_screenshot(setup_.scene_name, picture)] {
        announce(Tone::News, "Saved " + path);
      };
    });
  }

  // The window comes first so that it goes last: the rest hold its GL objects, or have threads that wake it.
  const ViewerSetup& setup_;
  Window window_{setup_.scene_name + " - Glimmer"};
  const float ui_scale_ = window_.ui_scale();
  SessionStats stats_;
  Viewport viewport_{setup_.device.device, setup_.display, stats_, Window::wake};
  Gui gui_{ui_scale_};

  Editor editor_{.services = *this, .ui_scale = ui_scale_, .sample_limit = setup_.sample_limit};
  bool has_scene_ = false;
  Tools tools_ = make_tools(editor_);
  Actions actions_;
  std::vector<Gesture> gestures_;
  std::function<void(const std::string&)> on_file_;
  std::function<void(const std::optional<Pick>&)> on_pick_;
  Stopwatch frame_clock_;

  Layout& layout_ = editor_.layout;
  Margins margins_ = panel_margins(ui_scale_, kUsualSideBarWidth);
  SideBar side_bar_;
  FileBrowser browser_;
  Notices notices_;
  bool panels_shown_ = true;
  bool keys_shown_ = false;

  Jobs jobs_{Window::wake};
  InterruptWatch interrupt_{Window::wake};
};

}  // namespace

SessionStats run_viewer(const ViewerSetup& setup) { return Viewer(setup).run(); }

}  // namespace glimmer::viewer
