#include "viewer/app/viewer.h"

#include <filesystem>

#include "glimmer/io/image/read_image.h"
#include "viewer/app/jobs.h"
#include "viewer/app/screenshot.h"
#include "viewer/app/viewport.h"
#include "viewer/controls/navigation.h"
#include "viewer/gui/gui.h"
#include "viewer/gui/theme.h"
#include "viewer/panels/key_list.h"
#include "viewer/panels/notices.h"
#include "viewer/panels/side_bar.h"
#include "viewer/panels/status_bar.h"
#include "viewer/system/console.h"
#include "viewer/system/interrupt.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;
using Tone = Notice::Tone;

constexpr double kAnimationInterval = 1.0 / 120.0;
/// ImGui measures a new window or tab in one frame and places it in the next.
constexpr int kSettlingFrames = 2;

class Viewer {
 public:
  explicit Viewer(const ViewerSetup& setup) : setup_(setup) {}

  SessionStats run() {
    window_.show(window_size_for(setup_.picture_size.value_or(usual_picture_size(ui_scale_)), ui_scale_));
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
    if (document_) navigation_.advance(seconds, stage(), scene().camera);
    if (const std::optional<Pick> pick = viewport_.take_pick()) {
      side_bar_.show_material(scene().nodes[pick->node].material);
    }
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
    viewport_.picture().draw(layout_.picture, layout_.window);
    gui_.draw();
    const Stopwatch stopwatch;
    window_.swap_buffers();
    stats_.swap_ms.add(stopwatch.milliseconds());
  }

  /// Everything else that can change the window wakes it.
  double seconds_until_due() const {
    if (minimised()) return kInfinity;
    if (navigation_.flying() || gui_.animating()) return kAnimationInterval - frame_clock_.seconds();
    return notices_.seconds_until_change();
  }

  void show_scene() {
    if (document_ && !minimised()) viewport_.show(scene(), layout_.picture);
  }

  void measure_window() { layout_ = lay_out(window_.size(), ui_scale_, panels_shown_); }
  bool minimised() const { return layout_.window.pixel_count() == 0; }
  Scene& scene() { return document_->scene; }
  Stage stage() const { return {document_->subject, layout_.picture, ui_scale_}; }

  // Input

  /// A release never is, or a drag or a key could stick.
  bool meant_for_panels(const InputEvent& event) const {
    if (event.kind == Kind::KeyDown) return gui_.typing();
    return (event.kind == Kind::ButtonDown || event.kind == Kind::Wheel) && gui_.wants_pointer();
  }

  void handle(const InputEvent& event) {
    if (event.kind == Kind::KeyDown) run_shortcut(event);
    if (!document_) return;
    const std::optional<Vec2> click = navigation_.handle(event, stage(), scene().camera);
    if (!click) return;
    show_scene();  // The click must see the moves that came just before it.
    viewport_.request_pick(*click);
  }

  void run_shortcut(const InputEvent& press) {
    if (press.control) {
      if (press.code == GLFW_KEY_Q) window_.request_close();
      return;
    }
    if (press.code == GLFW_KEY_F1) keys_shown_ = !keys_shown_;
    if (press.code == GLFW_KEY_ESCAPE) keys_shown_ = false;
    if (press.code == GLFW_KEY_TAB) toggle_panels();
    if (press.code == GLFW_KEY_P || press.code == GLFW_KEY_F12) save_picture();
    if (!document_ || minimised()) return;
    Camera& camera = scene().camera;
    if (press.code == GLFW_KEY_F) camera = frame_bounds(camera, stage().bounds, layout_.picture.aspect());
    if (press.code == GLFW_KEY_HOME) camera = first_view_;
  }

  void toggle_panels() {
    panels_shown_ = !panels_shown_;
    measure_window();
  }

  // Panels

  void lay_out_panels() {
    if (layout_.has_panels()) {
      side_bar_.draw(layout_, document_ ? &scene() : nullptr, viewport_.metered_exposure());
      StatusBarFacts facts{.stats = stats_, .device_fallback_reason = setup_.device.fallback_reason};
      if (document_) {
        facts.sample_limit = scene().output.samples;
        facts.warnings = document_->warnings;
      }
      status_bar(layout_, facts, keys_shown_);
    }
    notices_.draw(layout_, standing_notices());
    if (keys_shown_) key_list(layout_);
  }

  std::vector<Notice> standing_notices() const {
    std::vector<Notice> notices;
    for (std::string& note : jobs_.notes()) notices.push_back({Tone::News, std::move(note)});
    if (!viewport_.error().empty()) {
      notices.push_back({Tone::Error, "Cannot render: " + viewport_.error()});
    } else if (document_ && viewport_.picture().empty()) {
      notices.push_back({Tone::News, "Preparing " + setup_.scene_name + "…"});
    }
    return notices;
  }

  void announce(Tone tone, const std::string& message) {
    say(message);
    notices_.post({tone, message});
  }

  // Work beside the window

  void load_document() {
    const ImageSize size = minimised() ? usual_picture_size(ui_scale_) : layout_.picture;
    jobs_.start("Loading " + setup_.scene_name + "…",
                [this, size] { return [this, loaded = setup_.load(size)] { open(loaded); }; });
  }

  void open(const Document& document) {
    document_ = document;
    first_view_ = document.scene.camera;
    stats_.load_ms = document.load_ms;
    for (const std::string& warning : document.warnings) say("warning: " + warning);
    if (!setup_.device.fallback_reason.empty()) say("using the CPU: " + setup_.device.fallback_reason);
    if (stats_.display.fallback) say("copying each frame to the window: " + stats_.display.reason);
  }

  /// A job whose failure is reported and survived.
  void attempt(std::string note, std::function<Jobs::Finish()> work) {
    jobs_.start(std::move(note), [this, job = std::move(work)]() -> Jobs::Finish {
      try {
        return job();
      } catch (const std::exception& error) {
        return [this, message = describe(error)] { announce(Tone::Error, message); };
      }
    });
  }

  void load_environment_map(const std::string& path) {
    attempt("Loading " + path + "…", [this, path] {
      return [this, path, image = std::make_shared<const FloatImage>(read_environment_map(path))] {
        scene().environment.kind = EnvironmentKind::Image;
        scene().environment.image = image;
        scene().environment.image_name = path;
        scene().environment.image_path = std::filesystem::absolute(path);
      };
    });
  }

  void save_picture() {
    if (viewport_.picture().empty()) return announce(Tone::Warning, "There is no picture to save yet");
    attempt("Saving the picture…", [this, picture = viewport_.picture().read()] {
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

  std::optional<Document> document_;
  Camera first_view_;
  Navigation navigation_;
  Stopwatch frame_clock_;

  Layout layout_;
  SideBar side_bar_{[this](const std::string& path) { load_environment_map(path); }};
  Notices notices_;
  bool panels_shown_ = true;
  bool keys_shown_ = false;

  Jobs jobs_{Window::wake};
  InterruptWatch interrupt_{Window::wake};
};

}  // namespace

SessionStats run_viewer(const ViewerSetup& setup) { return Viewer(setup).run(); }

}  // namespace glimmer::viewer
