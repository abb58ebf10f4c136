#include "viewer/app/viewer.h"

#include <utility>

#include "glimmer/io/text.h"
#include "glimmer/platform/interrupt.h"
#include "glimmer/platform/process.h"
#include "glimmer/platform/system.h"
#include "viewer/app/device_monitor.h"
#include "viewer/app/help.h"
#include "viewer/app/session.h"
#include "viewer/app/spare_memory.h"
#include "viewer/app/window_layout.h"
#include "viewer/editor/previews.h"
#include "viewer/editor/toolbox.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/gui.h"
#include "viewer/gui/theme.h"
#include "viewer/panels/key_list.h"
#include "viewer/panels/menu_bar.h"
#include "viewer/panels/notices.h"
#include "viewer/panels/side_bar.h"
#include "viewer/panels/status_bar.h"
#include "viewer/panels/timeline_panel.h"
#include "viewer/panels/welcome.h"
#include "viewer/system/console.h"
#include "viewer/tools/tools.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

constexpr double kAnimationInterval = 1.0 / 120.0;
/// ImGui measures a new window or tab in one frame and places it in the next.
constexpr int kSettlingFrames = 2;

class Viewer {
 public:
  explicit Viewer(const ViewerSetup& setup) : setup_(setup) {
    toolbox_.add(session_.actions());
    toolbox_.add(make_tools(editor_));
    toolbox_.add(window_layout_.actions());
    toolbox_.add(device_monitor_.actions());
    toolbox_.add(Actions{{.menu = Menu::View,
                          .name = "Full screen",
                          .shortcut = {GLFW_KEY_F11},
                          .run = [this] { window_.set_full_screen(!window_.is_full_screen()); },
                          .checked = [this] { return window_.is_full_screen(); }},
                         {Menu::Help, "Welcome", {}, [this] { welcome_.is_shown = true; }},
                         {Menu::Help, "Keys", {GLFW_KEY_F1}, [this] { keys_shown_ = !keys_shown_; }}});
    toolbox_.add(help_actions(editor_, stats_.device));
    welcome_.is_shown = setup.welcomes;
  }

  ViewerOutcome run() {
    follow_scale();
    window_.show(window_layout_.first_window_size());
    measure_window();
    session_.start();
    try {
      loop();
    } catch (...) {
      session_.end();  // Unsaved edits are kept, whatever has gone wrong.
      throw;
    }
    // After a signal the display may have gone, so the window is hidden only if the user has quit.
    if (!window_.is_full_screen()) window_layout_.store_sizes();
    if (session_.has_quit()) window_.hide();
    session_.end();
    return {stats_, session_.all_inputs()};
  }

 private:
  // The loop

  void loop() {
    run_frame();
    while (!session_.has_quit() && !interrupt_.interrupted()) {
      window_.wait(std::min(seconds_until_due(), spare_memory_.seconds_until_due()));
      spare_memory_.update();
      const Stopwatch stopwatch;
      run_frame();
      stats_.longest_response_ms = std::max(stats_.longest_response_ms, stopwatch.milliseconds());
    }
  }

  void run_frame() {
    follow_scale();
    measure_window();
    notifications_.catch_errors([&] { picker_.finish_ready(editor_.scene().nodes); });
    background_.finish_ready();
    if (window_.take_close_request()) session_.request_quit();
    const std::vector<std::string> dropped = window_.take_dropped_files();
    if (!dropped.empty() && !dialogs_.is_open())
      notifications_.catch_errors([&] { session_.opener().open_files(dropped); });
    advance(static_cast<float>(frame_clock_.lap()));
    while (const std::optional<InputEvent> event = window_.next_event()) {
      if (asks_to_save(*event)) finish_typing();
      run_interface(event);
      // A dialog that has just opened must be ready for what is typed next.
      if (event->kind != Kind::Move && dialogs_.is_open()) settle();
    }
    if (minimised()) return session_.update(false);

    show_scene();
    viewport_.refresh();
    session_.opener().go_back_if_too_large();
    device_monitor_.update();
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
    if (editor_.player.update()) document_.history().mark_camera_played(editor_.scene().camera);
  }

  void settle() {
    for (int frame = 0; frame < kSettlingFrames; ++frame) run_interface(std::nullopt);
  }

  static bool asks_to_save(const InputEvent& event) {
    return event.kind == Kind::KeyDown && event.control && Window::key_as_labelled(event.code) == GLFW_KEY_S;
  }

  void finish_typing() {
    if (!gui_->typing() || dialogs_.is_open()) return;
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
    // Pressing a menu item must not count as an edit in progress, which would disable Undo.
    session_.update(gui_->busy() && !in_menu_);
  }

  void draw() {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBackgroundColor);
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
    write_widget_report();
  }

  void write_widget_report() {
    report_area("Window", Vec2(0.0f), Vec2(layout_.window.width, layout_.window.height));
    report_area("Picture", layout_.corner(), Vec2(layout_.picture.width, layout_.picture.height));
    gui_->write_report();
  }

  /// The time until the next frame is needed. Anything that is not counted here wakes the window itself.
  double seconds_until_due() const {
    if (minimised()) return session_.seconds_until_due();
    if (toolbox_.animating() || gui_->animating()) return kAnimationInterval - frame_clock_.seconds();
    const double next_frame = std::max(editor_.player.seconds_until_next_frame(), kAnimationInterval);
    return std::min({next_frame - frame_clock_.seconds(), notifications_.seconds_until_change(),
                     background_.seconds_until_change(), session_.seconds_until_due()});
  }

  void show_scene() {
    if (!document_.is_open() || minimised()) return;
    window_layout_.fit_picture();
    Scene shown = editor_.player.scene_to_show();
    shown.output.samples = editor_.sample_limit;
    toolbox_.adjust(shown);
    viewport_.show(shown, layout_.picture);
  }

  void on_opened() {
    stats_.load_ms = editor_.document.load_ms;
    if (!toolbox_.active()) {
      say_why_on_cpu(setup_.device.fallback_reason);
      if (stats_.display.fallback) say("copying each frame to the window: " + stats_.display.reason);
    }
    if (toolbox_.active()) welcome_.is_shown = false;
    previews_.clear();
    toolbox_.reset();
    editor_.shows_frame = false;  // The new scene was framed for the whole viewport.
    update_player();
  }

  // Layout

  /// The font is rasterised at one size, so a new scale needs a new Gui.
  void follow_scale() {
    const float scale = window_layout_.scale(window_.ui_scale());
    if (gui_ && (scale == editor_.ui_scale || gui_->busy())) return;
    editor_.ui_scale = scale;
    gui_.emplace(scale);
  }

  void measure_window() { window_layout_.measure(window_.size(), timeline_.height()); }
  bool minimised() const { return layout_.window.pixel_count() == 0; }

  // Input

  /// Passes an event to a dialog or to the tools. A release always reaches the tools, since otherwise a drag
  /// or a key could stick.
  void route(InputEvent event) {
    if (event.kind == Kind::KeyDown) {
      if (dialogs_.is_open()) return dialogs_.press(event);
      if (gui_->typing()) return;
      if (event.code == GLFW_KEY_ESCAPE && (Gui::close_popups() || std::exchange(keys_shown_, false) ||
                                            std::exchange(welcome_.is_shown, false)))
        return;
      if (event.control) event.code = Window::key_as_labelled(event.code);
    }
    if ((event.kind == Kind::ButtonDown || event.kind == Kind::Wheel) && gui_->wants_pointer()) return;
    event.pointer = layout_.to_picture(event.pointer);
    notifications_.catch_errors([&] { toolbox_.handle(event); });
  }

  // Panels

  void lay_out_panels() {
    measure_window();
    if (layout_.has_panels()) {
      const MenuState menu = menu_bar(layout_, toolbox_.actions(), caption());
      in_menu_ = menu.is_open;
      notifications_.catch_errors(menu.chosen);
      const Camera camera = editor_.scene().camera;
      side_bar_.draw(editor_, document_.is_open(), viewport_.metered_exposure(), toolbox_.actions());
      if (editor_.scene().camera != camera) document_.history().mark_camera_edit();
      side_bar_.drag_edge(editor_, window_layout_.side_bar_width());
      timeline_.draw(session_.render_jobs().film_action());
      status_bar(layout_,
                 {stats_, editor_.sample_limit, device_monitor_.cpu_reason(), editor_.document.warnings,
                  editor_.selected_node() == kNone ? editor_.document.subject
                                                   : editor_.selection.bounds(editor_.scene()),
                  editor_.selection.ids().size()},
                 keys_shown_);
    }
    toolbox_.draw_overlays(layout_);
    const MenuState menu = context_menu(toolbox_.actions(), std::exchange(editor_.wants_context_menu, false),
                                        editor_.selected_node() != kNone);
    in_menu_ |= menu.is_open;
    notifications_.catch_errors(menu.chosen);
    session_.render_jobs().draw_finished();
    notifications_.catch_errors([&] { welcome(); });
    if (keys_shown_) key_list(layout_, toolbox_.gestures(), toolbox_.actions());
    notice_list(layout_, all_notices());
    task_list(layout_, background_.tasks());
    dialogs_.draw();
  }

  void welcome() {
    const WelcomeChoice choice = welcome_.draw(layout_, preferences_->recent_files);
    if (choice.wants_file) find_action(toolbox_.actions(), "Open…").run();
    if (!choice.location.empty()) session_.opener().open(choice.location);
  }

  std::string caption() const {
    if (!document_.is_open())
      return as_utf8(one_line(std::filesystem::path(setup_.scene).filename().native()));
    return as_utf8(one_line(document_.name())) + (document_.unsaved() ? " (unsaved)" : "");
  }

  std::vector<Notice> all_notices() {
    std::vector<Notice> notices = status_notices();
    for (const std::vector<Notice>& more : {background_.job_notices(), notifications_.current()})
      notices.insert(notices.end(), more.begin(), more.end());
    return notices;
  }

  /// Notices about the state of the picture. Each is shown for as long as it is true.
  std::vector<Notice> status_notices() const {
    if (const std::optional<Notice> problem = device_monitor_.notice()) return {*problem};
    if (session_.is_loading()) return {};
    if (!document_.is_open()) return {{Severity::Info, "Drop a file here, or open one from the File menu."}};
    if (const std::optional<Notice> missing = session_.missing_imports_notice()) return {*missing};
    if (editor_.scene().nodes.empty()) return {};
    if (viewport_.has_tried_scene()) {
      if (viewport_.warning().empty()) return {};
      std::string sentence = viewport_.warning() + '.';
      sentence[0] = static_cast<char>(std::toupper(sentence[0]));
      return {{Severity::Warning, sentence}};
    }
    return {{Severity::Info, "Preparing " + document_.name() + "…"}};
  }

  // The window is declared first so that it is destroyed last. The other members hold its GL objects, or have
  // threads that wake it.
  const ViewerSetup& setup_;
  Window window_{"Glimmer"};
  StoredPreferences preferences_{config_folder()};
  SessionStats stats_;
  Viewport viewport_{setup_.device.device, setup_.display, stats_, Window::wake};
  SpareMemory spare_memory_{viewport_};
  std::optional<Gui> gui_;

  Picker picker_{viewport_, [this] {
                   show_scene();
                   return editor_.scene().nodes;
                 }};
  Notifications notifications_;
  BackgroundWork background_{notifications_};
  Dialogs dialogs_{notifications_, background_, window_.x11_id()};
  Previews previews_{Window::wake};
  Editor editor_{.viewport = viewport_,
                 .picker = picker_,
                 .notifications = notifications_,
                 .background = background_,
                 .dialogs = dialogs_,
                 .previews = previews_,
                 .reinterpret = [this](const ImportOfNode& import) { session_.opener().reinterpret(import); },
                 .sample_limit = setup_.sample_limit};
  Session session_{setup_, editor_, preferences_, [this] { on_opened(); },
                   [this](Scene& scene) { toolbox_.adjust(scene); }};
  OpenDocument& document_ = session_.document();
  DeviceMonitor device_monitor_{editor_, session_.autosaver(), setup_.device.fallback_reason};
  Toolbox toolbox_;
  Stopwatch frame_clock_;

  Layout& layout_ = editor_.layout;
  WindowLayout window_layout_{editor_, preferences_, setup_.picture_size};
  SideBar side_bar_;
  TimelinePanel timeline_{editor_};
  WelcomePanel welcome_;
  bool keys_shown_ = false;
  bool in_menu_ = false;

  InterruptWatch interrupt_{Window::wake};
};

}  // namespace

ViewerOutcome run_viewer(const ViewerSetup& setup) { return Viewer(setup).run(); }

}  // namespace glimmer::viewer
