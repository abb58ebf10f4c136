#include "viewer/app/render_jobs.h"

#include <utility>

#include "glimmer/engine/batch/batch.h"
#include "glimmer/engine/batch/frame_files.h"
#include "glimmer/engine/batch/still.h"
#include "glimmer/engine/batch/still_renderer.h"
#include "glimmer/io/files.h"
#include "glimmer/io/text.h"
#include "viewer/editor/viewport.h"

namespace glimmer::viewer {
namespace {

TaskProgress with_time_left(std::string detail, double fraction, double seconds) {
  if (fraction > 0.0) detail += " · " + format_duration(seconds * (1.0 - fraction) / fraction) + " left";
  return {std::move(detail), static_cast<float>(fraction)};
}

/// Returns the warnings.
std::vector<std::string> render_still(const Device& device, const Scene& scene, const std::string& path,
                                      Task& task) {
  const Communicator alone;
  StillRenderer renderer(device, scene, {.output = path, .write_if_stopped = false}, alone);
  const Stopwatch stopwatch;
  const auto report = [&](const StillProgress& now) {
    if (now.samples == scene.output.samples) return task.report({"Writing the file", 1.0f});
    task.report(with_time_left(
        std::to_string(now.samples) + " / " + std::to_string(scene.output.samples) + " samples", now.fraction,
        stopwatch.seconds()));
  };
  return renderer.run(report, task.stop_token()).stats.warnings();
}

}  // namespace

Action RenderJobs::still_action() {
  return {.menu = Menu::File,
          .name = "Render to a file…",
          .shortcut = {GLFW_KEY_R, true},
          .run = [this] { ask_for_still(); },
          .enabled = [this] { return document_.is_open() && !is_rendering(); },
          .starts_group = true};
}

Action RenderJobs::film_action() {
  const Player& player = editor_.player;
  return {.menu = Menu::File,
          .name = "Render a video or frames…",
          .shortcut = {GLFW_KEY_R, true, true},
          .run = [this] { ask_for_film(); },
          .enabled =
              [this, &player] { return player.duration() > 0.0f && !player.recording() && !is_rendering(); }};
}

void RenderJobs::update() {
  const bool has_task = !task_.expired();  // A cancelled job holds its memory until it has stopped.
  if (std::exchange(had_task_, has_task) && !has_task) editor_.viewport.try_again();
}

std::string RenderJobs::task_title(const std::string& path) const {
  const ImageSize size = editor_.scene().output.size;
  return "Rendering " + std::filesystem::path(path).filename().string() + " at " +
         std::to_string(size.width) + "×" + std::to_string(size.height);
}

/// Makes the file match the window. A denoiser that the scene names for files still takes priority.
Scene RenderJobs::as_in_window(Scene scene) const {
  adjust_scene_(scene);
  if (scene.display.denoise && scene.output.denoiser == StillDenoiser::None)
    scene.output.denoiser = StillDenoiser::BuiltIn;
  return scene;
}

void RenderJobs::ask_for_still() {
  editor_.player.pause();  // Otherwise the time would move on while the user chooses a name.
  const auto render = [this](const std::string& path) {
    check_writable(path);
    const Scene scene = as_in_window(editor_.player.scene_to_show());
    check_still(path, scene);
    const Device queue = editor_.viewport.new_queue();
    task_ = editor_.background.run_task(task_title(path), [this, queue, path, scene](Task& task) {
      task.report({"Preparing the scene"});
      return [this, path, warnings = render_still(queue, scene, path, task)] {
        for (const std::string& warning : warnings) editor_.notifications.warning(warning);
        editor_.notifications.info("Rendered " + path);
      };
    });
  };
  editor_.dialogs.ask_for_file(
      {"Render to a file", {".png", ".jpg", ".jpeg", ".exr"}, document_.suggested_name(".png")}, render);
}

void RenderJobs::ask_for_film() {
  editor_.player.pause();  // Playing would compete with the render for the device.
  const auto confirm = [this](const std::string& path) {
    const std::filesystem::path first = frame_path(path, 0);
    std::error_code ignored;
    if (!exists(first, ignored)) return start_film(path);
    editor_.dialogs.ask({first.filename().string() + " exists already. Replace any frames that differ?",
                         {{"Replace", [this, path] { start_film(path); }}, {"Cancel"}}});
  };
  editor_.dialogs.ask_for_file({"Render a video (.mp4) or numbered frames (.png, .jpg, .exr)",
                                {".mp4", ".png", ".jpg", ".jpeg", ".exr"},
                                document_.suggested_name(".mp4")},
                               confirm);
}

void RenderJobs::start_film(const std::string& path) {
  const Scene scene = as_in_window(editor_.player.scene_to_save());
  const Batch batch{.output = path, .resume = true};
  check_batch(scene, batch);
  files_.check_outputs(files_written_by(scene, batch));
  const Device queue = editor_.viewport.new_queue();
  task_ = editor_.background.run_task(task_title(path), [this, queue, scene, batch](Task& task) {
    task.finish_even_if_cancelled();  // A cancelled film still reports which frames it kept.
    task.report({"Preparing the scene"});
    const Stopwatch stopwatch;
    const auto report = [&](const BatchProgress& progress) {
      task.report(with_time_left(progress.detail, progress.fraction, stopwatch.seconds()));
    };
    return [this, outcome = render_batch(queue, scene, batch, report, task.stop_token())] {
      for (const std::string& warning : outcome.stats.warnings()) editor_.notifications.warning(warning);
      editor_.notifications.post(outcome.finished ? Severity::Info : Severity::Warning,
                                 (outcome.finished ? "Finished: " : "Cancelled: ") + outcome.summary);
    };
  });
}

}  // namespace glimmer::viewer
