#include "viewer/app/render_jobs.h"

#include <utility>

#include <fmt/format.h>

#include "glimmer/engine/batch/batch.h"
#include "glimmer/engine/batch/frame_files.h"
#include "glimmer/engine/batch/still.h"
#include "glimmer/engine/batch/still_renderer.h"
#include "glimmer/engine/batch/video.h"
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
std::vector<std::string> render_still(const Device& device, std::span<const Shot> shots, size_t index,
                                      Task& task) {
  const auto& [scene, path] = shots[index];
  const std::string which =
      shots.size() == 1 ? "" : fmt::format("Picture {} of {} · ", index + 1, shots.size());
  task.report({which + "Preparing the scene"});
  const Communicator alone;
  StillRenderer renderer(device, scene, {.output = path, .write_if_stopped = false}, alone);
  const Stopwatch stopwatch;
  const auto report = [&, goal = scene.output.samples](const StillProgress& now) {
    if (now.samples == goal) return task.report({which + "Writing the file", 1.0f});
    task.report(with_time_left(fmt::format("{}{} / {} samples", which, now.samples, goal), now.fraction,
                               stopwatch.seconds()));
  };
  return renderer.run(report, task.stop_token()).stats.warnings();
}

}  // namespace

Action RenderJobs::still_action() {
  return {.menu = Menu::File,
          .name = "Render to a file…",
          .shortcut = {GLFW_KEY_R, true},
          .run = [this] { ask_for_stills({}); },
          .enabled = [this] { return document_.is_open() && !is_rendering(); },
          .starts_group = true};
}

Action RenderJobs::series_action(ShotChoice choice) {
  const auto has_shots = [this, choice] {
    const Scene& scene = editor_.scene();
    return !is_rendering() && !(choice.every_variant ? scene.variants.empty() : scene.cameras.empty());
  };
  return {Menu::File,
          choice.every_variant ? "Render every variant…" : "Render every camera…",
          {},
          [this, choice] { ask_for_stills(choice); },
          has_shots};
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
  const ImageSize size = crop_to_region(editor_.scene().output).size;
  return "Rendering " + std::filesystem::path(path).filename().string() + " at " +
         std::to_string(size.width) + "×" + std::to_string(size.height);
}

/// Makes the file match the window. A denoiser that the scene names for files still takes priority.
Scene RenderJobs::as_in_window(Scene scene) const {
  adjust_scene_(scene);
  scene.output = crop_to_region(scene.output);
  if (scene.display.denoise && scene.output.denoiser == StillDenoiser::None)
    scene.output.denoiser = StillDenoiser::BuiltIn;
  return scene;
}

void RenderJobs::ask_for_stills(ShotChoice choice) {
  editor_.player.pause();  // Otherwise the time would move on while the user chooses a name.
  const bool is_series = choice.every_variant || choice.every_camera;
  const auto confirm = [this, choice, is_series](const std::string& path) {
    const Scene scene = as_in_window(editor_.player.scene_to_show());
    const std::vector<Shot> shots = plan_shots(scene, path, choice);
    std::error_code ignored;
    const auto existing =
        std::ranges::find_if(shots, [&](const Shot& shot) { return exists(shot.output, ignored); });
    if (!is_series || existing == shots.end()) return start_stills(path, shots);
    editor_.dialogs.ask(
        {existing->output.filename().string() + " exists already. Replace it, and any of the others?",
         {{"Replace", [this, path, shots] { start_stills(path, shots); }}, {"Cancel"}}});
  };
  editor_.dialogs.ask_for_file(
      {is_series ? "Render to files, each with its own name added to this" : "Render to a file",
       {".png", ".jpg", ".jpeg", ".exr"},
       document_.suggested_name(".png")},
      confirm);
}

void RenderJobs::start_stills(const std::string& path, const std::vector<Shot>& shots) {
  for (const auto& [scene, output] : shots) {
    files_.check_outputs({output});
    check_writable(output);
    check_still(output, scene);
  }
  const Device queue = editor_.viewport.new_queue();
  task_ = editor_.background.run_task(task_title(path), [this, queue, shots](Task& task) {
    std::set<std::string> warnings;
    std::vector<FinishedRender> files;
    for (size_t index = 0; index < shots.size() && !task.cancelled(); ++index) {
      for (const std::string& warning : render_still(queue, shots, index, task)) warnings.insert(warning);
      files.push_back(load_finished_render(shots[index].output));
    }
    return [this, warnings, files] {
      for (const std::string& warning : warnings) editor_.notifications.warning(warning);
      for (const FinishedRender& file : files) editor_.notifications.info("Rendered " + file.path.string());
      finished_.show(files);
    };
  });
}

void RenderJobs::ask_for_film() {
  editor_.player.pause();  // Playing would compete with the render for the device.
  const auto confirm = [this](const std::string& path) {
    if (is_video(path)) return start_film(path);  // The file dialog has asked about that.
    const auto frames = files_written_by(editor_.player.scene_to_save(), {.output = path});
    std::error_code ignored;
    const auto existing =
        std::ranges::find_if(frames, [&](const auto& frame) { return exists(frame, ignored); });
    if (existing == frames.end()) return start_film(path);
    editor_.dialogs.ask({existing->filename().string() + " exists already. Replace any frames that differ?",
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
    const BatchOutcome outcome = render_batch(queue, scene, batch, report, task.stop_token());
    return
        [this, outcome,
         file = load_finished_render(is_video(batch.output) ? batch.output : frame_path(batch.output, 0))] {
          if (outcome.finished) finished_.show({file});
          for (const std::string& warning : outcome.stats.warnings()) editor_.notifications.warning(warning);
          editor_.notifications.post(outcome.finished ? Severity::Info : Severity::Warning,
                                     (outcome.finished ? "Finished: " : "Cancelled: ") + outcome.summary);
        };
  });
}

}  // namespace glimmer::viewer
