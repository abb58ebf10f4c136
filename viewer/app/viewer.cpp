#include "viewer/app/viewer.h"

#include <utility>

#include "viewer/app/session.h"
#include "viewer/editor/toolbox.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/gui.h"
#include "viewer/gui/theme.h"
#include "viewer/panels/key_list.h"
#include "viewer/panels/menu_bar.h"
#include "viewer/panels/side_bar.h"
#include "viewer/panels/status_bar.h"
#include "viewer/panels/timeline_strip.h"
#include "viewer/system/console.h"
#include "viewer/system/interrupt.h"
#include "viewer/system/process_age.h"
#include "viewer/system/user_folders.h"
#include "viewer/tools/tools.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

constexpr double kAnimationInterval = 1.0 / 120.0;
/// ImGui measures a new window or tab in one frame and places it in the next.
constexpr int kSettlingFrames = 2;
constexpr float kZoomStep = 0.125f;

class Viewer {
 public:
  explicit Viewer(const ViewerSetup& setup) : setup_(setup) {
    toolbox_.add(session_.actions());
    toolbox_.add(make_tools(editor_));
    toolbox_.add(window_actions());
  }

  SessionStats run() {
    follow_scale();
    const Vec2 usual = preferences_->picture_size * editor_.ui_scale;
    const ImageSize picture{static_cast<uint32_t>(usual.x), static_cast<uint32_t>(usual.y)};
    window_.show(window_size_for(setup_.picture_size.value_or(picture), margins()));
    measure_window();
    session_.start();
    run_frame();
    while (!session_.has_quit() && !interrupt_.interrupted()) {
      window_.wait(seconds_until_due());
      const Stopwatch stopwatch;
      run_frame();
      stats_.longest_response_ms = std::max(stats_.longest_response_ms, stopwatch.milliseconds());
    }
    window_.hide();
    remember_layout();
    session_.end();
    return stats_;
  }

 private:
  // The loop

  void run_frame() {
    follow_scale();
    measure_window();
    services_.deliver(editor_.scene().nodes.size());
    if (window_.take_close_request()) session_.request_quit();
    const std::vector<std::string> dropped = window_.take_dropped_files();
    if (!dropped.empty() && !services_.has_dialog())
      services_.survive([&] { session_.take_dropped(dropped); });
    advance(static_cast<float>(frame_clock_.lap()));
    while (const std::optional<InputEvent> event = window_.next_event()) {
      if (asks_to_save(*event)) finish_typing();
      run_interface(event);
      // A dialog that has just opened must be ready for what is typed next.
      if (event->kind != Kind::Move && services_.has_dialog()) settle();
    }
    if (minimised()) return session_.update(false);

    show_scene();
    viewport_.refresh();
    settle();
    show_scene();  // A field may commit its value a frame late.
    draw();
  }

  void advance(float seconds) {
    toolbox_.advance(seconds);
    editor_.player.advance(seconds);
    update_player();
  }

  void update_player() {
    if (editor_.player.update()) session_.mark_camera_played();
  }

  void settle() {
    for (int frame = 0; frame < kSettlingFrames; ++frame) run_interface(std::nullopt);
  }

  static bool asks_to_save(const InputEvent& event) {
    return event.kind == Kind::KeyDown && event.control && Window::key_as_labelled(event.code) == GLFW_KEY_S;
  }

  void finish_typing() {
    if (!gui_->typing() || services_.has_dialog()) return;
    for (const Kind kind : {Kind::KeyDown, Kind::KeyUp})
      run_interface(InputEvent{.kind = kind, .code = GLFW_KEY_ENTER});
    settle();
  }

  void run_interface(const std::optional<InputEvent>& event) {
    if (event) gui_->feed(*event);
    in_menu_ = false;
    gui_->begin_frame(layout_.window);
    if (event && !minimised()) route(*event);
    if (!minimised()) lay_out_panels();
    gui_->end_frame();
    update_player();
    session_.update(gui_->busy() && !in_menu_);  // Pressing a menu's item is no edit in progress.
  }

  void draw() {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBackdrop);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    viewport_.picture().draw(layout_.corner(), layout_.picture, layout_.window);
    gui_->draw();
    window_.set_title(caption() + " - Glimmer");
    window_.show_resize_cursor(ImGui::GetMouseCursor() == ImGuiMouseCursor_ResizeEW);
    const Stopwatch stopwatch;
    window_.swap_buffers();
    stats_.swap_ms.add(stopwatch.milliseconds());
    if (stats_.first_picture_ms == 0.0 && stats_.present_ms.count() > 0)
      stats_.first_picture_ms = process_age_ms();
  }

  /// Everything else that can change the window wakes it.
  double seconds_until_due() const {
    if (minimised()) return session_.seconds_until_due();
    if (toolbox_.animating() || gui_->animating()) return kAnimationInterval - frame_clock_.seconds();
    const double next_frame = std::max(editor_.player.seconds_until_next_frame(), kAnimationInterval);
    return std::min({next_frame - frame_clock_.seconds(), services_.seconds_until_change(),
                     session_.seconds_until_due()});
  }

  void show_scene() {
    if (!session_.has_scene() || minimised()) return;
    fit_picture();
    Scene shown = editor_.player.shown();
    shown.output.samples = editor_.sample_limit;
    toolbox_.adjust(shown);
    viewport_.show(shown, layout_.picture);
  }

  void on_opened() {
    stats_.load_ms = editor_.document.load_ms;
    if (!toolbox_.active()) {
      if (!setup_.device.fallback_reason.empty()) say("using the CPU: " + setup_.device.fallback_reason);
      if (stats_.display.fallback) say("copying each frame to the window: " + stats_.display.reason);
    }
    toolbox_.reset();
    update_player();
    viewport_.refresh();
    frames_before_scene_ = stats_.develop_ms.count();
  }

  // Layout

  /// The font is drawn at one size, so a new scale takes a new Gui.
  void follow_scale() {
    const float scale = clamp(window_.ui_scale() * preferences_->zoom, 0.75f, 4.0f);
    if (gui_ && (scale == editor_.ui_scale || gui_->busy())) return;
    editor_.ui_scale = scale;
    gui_.emplace(scale);
  }

  void measure_window() {
    layout_ = lay_out(window_.size(), margins(), panels_shown_);
    layout_.make_strip(timeline_.height());
    fit_picture();
  }

  void fit_picture() {
    layout_.picture = layout_.room;
    if (editor_.shows_frame) layout_.fit_picture(editor_.scene().output.size);
  }

  void remember_layout() {
    preferences_.change([&](Preferences& preferences) {
      preferences.side_bar_width = side_bar_width_;
      if (setup_.picture_size || !layout_.has_panels()) return;
      preferences.picture_size = Vec2(layout_.room.width, layout_.bottom() - layout_.top) / editor_.ui_scale;
    });
  }

  Margins margins() const { return panel_margins(editor_.ui_scale, side_bar_width_); }
  bool minimised() const { return layout_.window.pixel_count() == 0; }

  // Input

  /// A release always reaches the tools, or a drag or a key could stick.
  void route(InputEvent event) {
    if (event.kind == Kind::KeyDown) {
      if (services_.has_dialog()) return services_.press(event);
      if (gui_->typing()) return;
      if (event.code == GLFW_KEY_ESCAPE && (Gui::close_popups() || std::exchange(keys_shown_, false))) return;
      if (event.control) event.code = Window::key_as_labelled(event.code);
    }
    if ((event.kind == Kind::ButtonDown || event.kind == Kind::Wheel) && gui_->wants_pointer()) return;
    event.pointer = layout_.to_picture(event.pointer);
    services_.survive([&] { toolbox_.handle(event); });
  }

  Actions window_actions() {
    const auto zoom_by = [this](float step) {
      const float zoom =
          clamp(preferences_->zoom + step, Preferences::kSmallestZoom, Preferences::kLargestZoom);
      preferences_.change([&](Preferences& preferences) { preferences.zoom = zoom; });
      Window::wake();
    };
    const auto toggle_panels = [this] { panels_shown_ = !panels_shown_; };
    return {{.menu = Menu::View,
             .name = "Hide the panels",
             .shortcut = {GLFW_KEY_TAB},
             .run = toggle_panels,
             .starts_group = true},
            {Menu::View, "Larger text", {GLFW_KEY_EQUAL, true}, [zoom_by] { zoom_by(kZoomStep); }},
            {Menu::View, "Smaller text", {GLFW_KEY_MINUS, true}, [zoom_by] { zoom_by(-kZoomStep); }},
            {Menu::Help, "Keys", {GLFW_KEY_F1}, [this] { keys_shown_ = !keys_shown_; }}};
  }

  // Panels

  void lay_out_panels() {
    measure_window();
    if (layout_.has_panels()) {
      const MenuState menu = menu_bar(layout_, toolbox_, caption());
      in_menu_ = menu.is_open;
      services_.survive(menu.chosen);
      const Camera camera = editor_.scene().camera;
      side_bar_.draw(editor_, session_.has_scene(), viewport_.metered_exposure(), session_.render_action());
      if (editor_.scene().camera != camera) session_.mark_camera_edit();
      side_bar_.drag_edge(editor_, side_bar_width_);
      timeline_.draw(session_.film_action());
      status_bar(layout_,
                 {stats_, editor_.sample_limit, setup_.device.fallback_reason, editor_.document.warnings},
                 keys_shown_);
    }
    toolbox_.draw_overlays(layout_);
    if (keys_shown_) key_list(layout_, toolbox_.gestures(), toolbox_.actions());
    services_.draw(layout_, standing_notices());
  }

  std::string caption() const {
    if (!session_.has_scene()) return std::filesystem::path(setup_.scene).filename();
    return one_line(session_.name()) + (session_.unsaved() ? " (unsaved)" : "");
  }

  std::vector<Notice> standing_notices() const {
    if (!viewport_.error().empty()) return {{Tone::Error, "Cannot render: " + viewport_.error()}};
    if (session_.is_loading()) return {};
    if (!session_.has_scene()) return {{Tone::News, "Drop a file here, or open one from the File menu."}};
    const bool waiting = stats_.develop_ms.count() == frames_before_scene_ && !editor_.scene().nodes.empty();
    if (!waiting) return {};
    return {{Tone::News, "Preparing " + session_.name() + "…"}};
  }

  // The window comes first so that it goes last: the rest hold its GL objects, or have threads that wake it.
  const ViewerSetup& setup_;
  Window window_{"Glimmer"};
  StoredPreferences preferences_{config_folder()};
  SessionStats stats_;
  Viewport viewport_{setup_.device.device, setup_.display, stats_, Window::wake};
  std::optional<Gui> gui_;

  ViewerServices services_{viewport_, [this] { show_scene(); }};
  Editor editor_{.services = services_, .sample_limit = setup_.sample_limit};
  Session session_{setup_, editor_, services_, preferences_, [this] { on_opened(); }};
  Toolbox toolbox_;
  Stopwatch frame_clock_;
  uint64_t frames_before_scene_ = 0;

  Layout& layout_ = editor_.layout;
  SideBar side_bar_;
  TimelineStrip timeline_{editor_};
  float side_bar_width_ = preferences_->side_bar_width;
  bool panels_shown_ = true;
  bool keys_shown_ = false;
  bool in_menu_ = false;

  InterruptWatch interrupt_{Window::wake};
};

}  // namespace

SessionStats run_viewer(const ViewerSetup& setup) { return Viewer(setup).run(); }

}  // namespace glimmer::viewer
