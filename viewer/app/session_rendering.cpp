#include "glimmer/io/atomic_write.h"
#include "viewer/app/session.h"
#include "viewer/editor/viewport.h"
#include "viewer/reel/frame_files.h"
#include "viewer/reel/reel.h"
#include "viewer/reel/still.h"
#include "viewer/system/progress.h"

namespace glimmer::viewer {
namespace {

TaskProgress with_time_left(std::string detail, double fraction, double seconds) {
  if (fraction > 0.0) detail += " · " + format_duration(seconds * (1.0 - fraction) / fraction) + " left";
  return {std::move(detail), static_cast<float>(fraction)};
}

/// Returns the warnings.
std::vector<std::string> render_still(const Device& device, const Scene& scene, const std::string& path,
                                      Task& task) {
  Renderer renderer(device);
  renderer.set_scene(scene);
  const Stopwatch stopwatch;
  const uint32_t goal = scene.output.samples;
  while (!renderer.finished() && !task.cancelled()) {
    if (!renderer.step()) continue;
    const uint32_t samples = renderer.stats().samples;
    task.report(with_time_left(std::to_string(samples) + " / " + std::to_string(goal) + " samples",
                               static_cast<double>(samples) / goal, stopwatch.seconds()));
  }
  task.report({"Writing the file", 1.0f});
  if (!task.cancelled()) write_still(path, renderer, scene);
  return ReelStats{.denoiser_failure = renderer.denoiser_failure()}.warnings();
}

}  // namespace

Action Session::render_action() {
  return {.menu = Menu::File,
          .name = "Render to a file…",
          .shortcut = {GLFW_KEY_R, true},
          .run = [this] { render_to_file(); },
          .enabled = [this] { return has_scene_ && !is_running(rendering_); },
          .starts_group = true};
}

Action Session::film_action() {
  const Player& player = editor_.player;
  return {.menu = Menu::File,
          .name = "Render a video or frames…",
          .shortcut = {GLFW_KEY_R, true, true},
          .run = [this] { render_film(); },
          .enabled =
              [this, &player] {
                return player.duration() > 0.0f && !player.recording() && !is_running(rendering_);
              }};
}

std::string Session::render_title(const std::string& path) const {
  const ImageSize size = editor_.scene().output.size;
  return "Rendering " + std::filesystem::path(path).filename().string() + " at " +
         std::to_string(size.width) + "×" + std::to_string(size.height);
}

/// A file shows what the window does. The scene's own choice of a denoiser for files still holds.
Scene Session::as_in_window(Scene scene) const {
  adjust_shown_(scene);
  if (scene.display.denoise && scene.output.denoiser == StillDenoiser::None)
    scene.output.denoiser = StillDenoiser::BuiltIn;
  return scene;
}

void Session::render_to_file() {
  editor_.player.pause();  // Or another moment would be on show by the time that a name is chosen.
  const auto render = [this](const std::string& path) {
    check_writable(path);
    const Scene scene = as_in_window(editor_.player.scene_to_show());
    check_still(path, scene);
    const Device queue = services_.viewport().new_queue();
    rendering_ = services_.run_task(render_title(path), [this, queue, path, scene](Task& task) {
      task.report({"Preparing the scene"});
      return [this, path, warnings = render_still(queue, scene, path, task)] {
        for (const std::string& warning : warnings) services_.announce(Tone::Warning, warning);
        services_.announce(Tone::News, "Rendered " + path);
      };
    });
  };
  services_.ask_for_file({"Render to a file", {".png", ".jpg", ".jpeg", ".exr"}, suggested_name(".png")},
                         render);
}

void Session::render_film() {
  editor_.player.pause();  // Playing would take the device from the render.
  const auto confirm = [this](const std::string& path) {
    const std::filesystem::path first = frame_path(path, 0);
    std::error_code ignored;
    if (!exists(first, ignored)) return start_film(path);
    services_.ask({first.filename().string() + " exists already. Replace any frames that differ?",
                   {{"Replace", [this, path] { start_film(path); }}, {"Cancel"}}});
  };
  services_.ask_for_file({"Render a video (.mp4) or numbered frames (.png, .jpg, .exr)",
                          {".mp4", ".png", ".jpg", ".jpeg", ".exr"},
                          suggested_name(".mp4")},
                         confirm);
}

void Session::start_film(const std::string& path) {
  const Scene scene = as_in_window(editor_.player.scene_to_save());
  const Reel reel{.output = path, .resume = true};
  check_reel(scene, reel);
  check_outputs(files_written_by(scene, reel));
  const Device queue = services_.viewport().new_queue();
  rendering_ = services_.run_task(render_title(path), [this, queue, scene, reel](Task& task) {
    task.finish_even_if_cancelled();  // To tell what was kept.
    task.report({"Preparing the scene"});
    const Stopwatch stopwatch;
    const auto report = [&](const ReelProgress& progress) {
      task.report(with_time_left(progress.detail, progress.fraction, stopwatch.seconds()));
    };
    return [this, outcome = render_reel(queue, scene, reel, report, task.stop_token())] {
      for (const std::string& warning : outcome.stats.warnings()) services_.announce(Tone::Warning, warning);
      services_.announce(outcome.finished ? Tone::News : Tone::Warning,
                         (outcome.finished ? "Finished: " : "Cancelled: ") + outcome.summary);
    };
  });
}

}  // namespace glimmer::viewer
