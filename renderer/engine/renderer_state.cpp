#include "glimmer/engine/renderer_state.h"

namespace glimmer {
namespace {

/// With queues of less than this share of a batch, launching would take most of the time.
constexpr uint32_t kMostQueueShrinkage = 128;

}  // namespace

SceneUpdate Renderer::State::take(const Scene& next) {
  if (!device_scene) return update(next);
  // The queues may have taken all that there is, and an edit that fails costs a whole new build.
  if (has_run_short_) tracer.release_queues();
  SceneUpdate report;
  if (!shortage_in([&] { report = update(next); })) return report;
  // An edit holds the old beside the new for a moment, so the new may yet fit alone.
  has_run_short_ = true;
  clear();
  return update(next);
}

SceneUpdate Renderer::State::update(const Scene& next) {
  const bool is_first = !device_scene;
  SceneUpdate report;
  const std::optional<std::string> shortage = shortage_in([&] {
    if (is_first) device_scene.emplace(device);
    report = device_scene->update(next);
  });
  if (shortage) throw SceneTooLarge(*shortage);

  // Working memory only grows, and another scene may need far less of it.
  if (report.geometries_uploaded > 0) release_working_memory();
  if (report.geometries_uploaded > 0 || next.output.size != film.size) paths_that_fit_ = UINT32_MAX;
  report.restarted |= is_first;
  if (report.restarted) restart(!is_first && !report.surfaces_changed);
  return report;
}

void Renderer::State::restart(bool only_view_changed) {
  run_with_room([this] { film.reset(device, scene().output.size, is_kept_apart(scene().backdrop)); });
  darkroom.restart(only_view_changed);
  developed_samples = 0;
  planner.restart(scene().output.size);
  stats = {};
}

void Renderer::State::clear() {
  device_scene.reset();
  release_working_memory();
  film = {};
  stats = {};
}

void Renderer::State::release_working_memory() {
  tracer.release_queues();
  darkroom = Darkroom(device);
}

Renderer::State::TracedWave Renderer::State::trace_wave(const std::stop_token& stop) {
  const uint32_t fewest_paths = tracer.batch_size() / kMostQueueShrinkage;
  while (true) {
    TracedWave traced{next_wave(), {}};
    // A wave takes all its memory before it touches the film.
    const std::optional<std::string> shortage =
        shortage_in([&] { traced.result = tracer.render(shot(), traced.wave, film, stop); });
    if (!shortage) return traced;

    const bool was_refining = device_scene->bvh().is_refining();
    make_room();
    if (was_refining) continue;
    if (paths_that_fit_ == fewest_paths) throw picture_too_large(*shortage);
    paths_that_fit_ = max(traced.wave.path_count() / 2, fewest_paths);
  }
}

Wave Renderer::State::next_wave() {
  // Refining and a wave of many batches each take much memory, so they take turns.
  const uint32_t worthwhile =
      device_scene->bvh().is_refining() ? tracer.batch_size() : tracer.most_paths(device_scene->world());
  Wave wave = planner.next(scene().output.samples, min(worthwhile, paths_that_fit_));
  wave.skipped_samples = scene().output.first_sample;
  return wave;
}

void Renderer::State::run_with_room(const std::function<void()>& work) {
  if (!shortage_in(work)) return;
  make_room();
  if (const std::optional<std::string> shortage = shortage_in(work)) throw picture_too_large(*shortage);
}

void Renderer::State::make_room() {
  has_run_short_ = true;
  device_scene->bvh().stop_refining();
  tracer.release_queues();
}

OutOfDeviceMemory Renderer::State::picture_too_large(const std::string& shortage) const {
  const ImageSize size = scene().output.size;
  return OutOfDeviceMemory("a picture of " + std::to_string(size.width) + "x" + std::to_string(size.height) +
                           " does not fit; " + shortage);
}

}  // namespace glimmer
