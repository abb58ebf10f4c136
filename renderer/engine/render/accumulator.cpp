#include "glimmer/engine/render/accumulator.h"

#include <algorithm>
#include <bit>

#include "glimmer/engine/stopwatch.h"
#include "glimmer/film/noise_meter.h"

namespace glimmer {
namespace {

/// With waves of less than this share of what fills the device, launching would take most of the time.
constexpr uint32_t kMostWaveShrinkage = 128;

/// A larger still gets its AOVs a strip at a time, since they take more memory than its light.
constexpr size_t kMostPixelsWithAovs = size_t{3840} * 2160;

/// The first sample after this one at which the noise is read. The early ones have missed too much rare
/// light.
uint32_t next_noise_reading(uint32_t sample) {
  constexpr uint32_t kFirst = 32;
  const uint32_t step = std::bit_floor(max(sample, kFirst)) / 8;
  return max(sample - sample % step + step, kFirst);
}

}  // namespace

Accumulator::Accumulator(const Device& device, std::function<void()> release_memory)
    : device_(device),
      release_memory_(std::move(release_memory)),
      path_tracer_(device),
      // Only a GPU has a watchdog, for whose sake a wave may leave part of it idle.
      planner_(path_tracer_.paths_to_fill_device(),
               path_tracer_.paths_to_fill_device() / (device.is_cuda() ? 8 : 1)) {}

SceneUpdate Accumulator::set_scene(const Scene& scene, ImageSize film_size, DeviceScene::Rays rays) {
  if (!device_scene_) return update(scene, film_size, rays);
  // The queues may have taken all that there is, and an edit that fails costs a whole new build.
  if (has_run_short_) path_tracer_.release_memory();
  SceneUpdate report;
  if (!shortage_in([&] { report = update(scene, film_size, rays); })) return report;
  // An edit holds the old beside the new for a moment, so the new may yet fit alone.
  has_run_short_ = true;
  clear();
  return update(scene, film_size, rays);
}

void Accumulator::set_frame(uint32_t number, const FrameSetup& frame) {
  frame_number_ = number;
  frame_ = frame;
}

void Accumulator::restart_with_views(std::span<const StackedView> views) {
  run_with_room([&] { views_ = Buffer<StackedView>(device_, views); });
  const ImageSize size = scene().output.size;
  set_frame(0, {});
  restart({size.width, size.height * max(static_cast<uint32_t>(views.size()), 1u)}, false);
}

void Accumulator::clear() {
  views_ = {};
  device_scene_.reset();
  path_tracer_.release_memory();
  path_tracer_.restart(Recall::Nothing, film_);
  release_memory_();
  film_ = {};
  shown_aov_.reset();
  stats_ = {};
}

bool Accumulator::finished() const {
  return !device_scene_ || planner_.samples() >= scene().output.samples ||
         (scene().output.noise > 0.0f && stats_.noise <= scene().output.noise &&
          planner_.is_between_samples());
}

bool Accumulator::step(const std::stop_token& stop) {
  if (finished()) return true;
  // Not during the first sample: that is what the user is waiting for, and the next edit may be on its way.
  if (planner_.samples() > 0) device_scene_->tracer().refine_in_background();
  const Stopwatch planning;
  if (planner_.is_between_samples()) plan_sample();
  stats_.render_ms += planning.milliseconds();
  const auto [wave, result, milliseconds] =
      trace_wave(planner_, min(scene().output.samples, end_sample_), passes_, stop);
  if (stop.stop_requested()) {
    restart(film_.size, true);
    return false;
  }
  const bool is_even = planner_.complete(wave, milliseconds);
  film_.light.samples = stats_.samples = planner_.samples();
  if (is_even && passes_.guides) film_.guides.samples = stats_.samples;
  if (is_even && passes_.surfaces) film_.surfaces.samples = stats_.samples;
  stats_.render_ms += milliseconds;
  stats_.paths += wave.path_count();
  stats_.rays += result.rays;
  stats_.nonfinite_samples += result.nonfinite_samples;
  if (is_even && scene().output.noise > 0.0f && stats_.samples == next_noise_reading(stats_.samples - 1))
    run_with_room([&] { stats_.noise = measure_noise(device_, film_).level(stats_.samples); });
  return is_even;
}

void Accumulator::finish_with(const FilmSnapshot& snapshot) {
  if (snapshot.passes.at(PassId::Light).size != film_.size)
    throw std::invalid_argument("the snapshot has another size");
  write_film(device_, snapshot, film_);
  stats_.samples = snapshot.samples;
  planner_.finish();
}

void Accumulator::keep_recording(std::optional<Aov> aov) {
  shown_aov_ = aov;
  release_unwanted_aovs();
}

void Accumulator::provide(Aov aov, const Strip& rows, uint32_t budget, bool counts_tests) {
  film_.visit(aov, [&](auto& pass) {
    if (!pass.rows.holds(rows)) pass.allocate(device_, rows);
    if (counts_tests && !has_counted_tests_) pass.samples = 0;
    const uint32_t end = min(wanted_samples(aov), pass.samples + budget);
    if (pass.samples >= end) return;

    WavePlanner planner = planner_;
    planner.restart(pass.rows, std::exchange(pass.samples, 0));  // If a wave throws, the pass starts again.
    WavePasses passes{.guides = aov == Aov::Guides,
                      .surfaces = aov == Aov::Surfaces,
                      .centers = aov == Aov::Centers,
                      .counts_tests = counts_tests};
    passes_.guides &= !passes.guides;
    passes_.surfaces &= !passes.surfaces;
    while (planner.samples() < end) {
      const TracedWave traced = trace_wave(planner, end, passes, {});
      planner.complete(traced.wave, traced.milliseconds);
    }
    pass.samples = end;
    if (passes.centers) has_counted_tests_ = counts_tests;
  });
}

void Accumulator::release_unwanted_aovs() {
  for (const Aov aov : kAovs) {
    if (!is_wanted(aov)) film_.visit(aov, [](auto& pass) { pass = {}; });
  }
  passes_.guides &= !film_.guides.pixels.empty();
  passes_.surfaces &= !film_.surfaces.pixels.empty();
}

SceneUpdate Accumulator::update(const Scene& scene, ImageSize film_size, DeviceScene::Rays rays) {
  const bool is_first = !device_scene_;
  SceneUpdate report;
  const std::optional<std::string> shortage = shortage_in([&] {
    if (is_first) device_scene_.emplace(device_);
    report = device_scene_->update(scene, rays);
  });
  if (shortage) throw SceneTooLarge(*shortage);
  // Working memory only grows, and another scene may need far less of it.
  if (report.geometries_uploaded > 0) {
    path_tracer_.release_memory();
    release_memory_();
  }
  if (report.geometries_uploaded > 0 || film_size != film_.size) {
    paths_that_fit_ = UINT32_MAX;
    path_tracer_.guide().forget_shortage();
  }
  report.restarted |=
      is_first || film_size != film_.size || (scene.output.layers && film_.parts.pixels.empty());
  report.surfaces_changed |= is_first;
  if (!report.restarted) return report;
  set_frame(0, {});
  restart(film_size, !report.surfaces_changed);
  return report;
}

void Accumulator::restart(ImageSize size, bool is_same_scene) {
  const Recall recall = is_same_scene ? Recall::Light : Recall::Costs;
  run_with_room([&] { path_tracer_.restart(remembers_light_ ? recall : Recall::Nothing, film_); });
  run_with_room([&] {
    film_.reset(device_, size, {.backdrop = is_kept_apart(scene().backdrop), .parts = scene().output.layers});
  });
  release_unwanted_aovs();
  planner_.restart(Strip(size));
  stats_ = {};
}

RenderSetup Accumulator::render_setup() const {
  PathSettings settings = scene().paths;
  settings.seed += frame_number_;
  World world = device_scene_->world();
  if (!views_.empty()) {
    settings.integrator = Integrator::Plain;
    world.caustics = {};
  }
  return {device_scene_->tracer(),    world,  camera(),     settings, scene().output.first_sample,
          scene().output.size.height, frame_, views_.span()};
}

void Accumulator::plan_sample() {
  const WaveLimits limits = with_room([&] { return path_tracer_.prepare(render_setup(), film_); });
  planner_.set_lanes(limits.lanes);
  end_sample_ = limits.end_sample;
  if (scene().output.noise > 0.0f) end_sample_ = min(end_sample_, next_noise_reading(planner_.samples()));
  passes_ = passes_for_next_sample(limits.is_even);
}

bool Accumulator::is_wanted(Aov aov) const {
  if (aov == shown_aov_) return true;
  const OutputSettings& output = scene().output;
  if (has_run_short_ || film_.size.pixel_count() > kMostPixelsWithAovs) return false;
  if (aov == Aov::Guides) return output.denoiser != StillDenoiser::None;
  return aov == Aov::Surfaces && output.layers;
}

/// Adaptive samples cannot record the guides, and catching those up would stall a window.
uint32_t Accumulator::most_samples(Aov aov) const {
  const bool adapts = scene().paths.integrator == Integrator::Auto;
  return aov == Aov::Guides && adapts ? kFirstAdaptiveSample : kMostAovSamples;
}

/// The surfaces count from sample 0, so that the last of several sample ranges has the layers of the whole.
uint32_t Accumulator::wanted_samples(Aov aov) const {
  if (aov == Aov::Centers) return 1;
  return std::clamp(stats_.samples + (aov == Aov::Surfaces ? scene().output.first_sample : 0), 1u,
                    most_samples(aov));
}

/// A pass goes with the light only if it is level with it.
WavePasses Accumulator::passes_for_next_sample(bool may_record) {
  const Strip whole(film_.size);
  const auto is_level = [&](Aov aov) {
    return may_record && is_wanted(aov) && stats_.samples < most_samples(aov) &&
           film_.visit(
               aov,
               [&](auto& pass) {
                 if (stats_.samples == 0 && pass.rows != whole)
                   shortage_in([&] { pass.allocate(device_, whole); });
                 return pass.rows == whole && pass.samples == stats_.samples;
               });
  };
  return {.light = true,
          .light_parts = !film_.parts.pixels.empty(),
          .guides = is_level(Aov::Guides),
          .surfaces = scene().output.first_sample == 0 && is_level(Aov::Surfaces)};
}

/// Renders the planner's next wave, or as much of it as there is memory for.
Accumulator::TracedWave Accumulator::trace_wave(const WavePlanner& planner, uint32_t sample_limit,
                                                WavePasses& passes, const std::stop_token& stop) {
  const uint32_t fill = path_tracer_.paths_to_fill_device();
  const RenderSetup setup = render_setup();
  while (true) {
    // Refining and a wave of many batches each take much memory, so they take turns.
    const bool is_refining = setup.tracer.is_refining();
    const uint32_t worthwhile =
        is_refining && device_.is_cuda() ? fill : path_tracer_.most_paths(setup.world, passes);
    TracedWave traced{planner.next(sample_limit, min(worthwhile, paths_that_fit_))};
    traced.wave.skipped_samples = passes.surfaces ? 0 : setup.skipped_samples;
    const Stopwatch stopwatch;
    const std::optional<std::string> shortage =
        shortage_in([&] { traced.result = path_tracer_.render(setup, traced.wave, passes, film_, stop); });
    traced.milliseconds = stopwatch.milliseconds();
    if (!shortage) return traced;

    make_room();
    if (is_refining || (passes.light && give_up_aovs_of_still())) continue;
    const uint32_t fewest_paths = fill / kMostWaveShrinkage;
    if (paths_that_fit_ == fewest_paths && !path_tracer_.guide().shrink()) throw picture_too_large(*shortage);
    paths_that_fit_ = max(traced.wave.path_count() / 2, fewest_paths);
  }
}

void Accumulator::run_with_room(const std::function<void()>& work) {
  if (!shortage_in(work)) return;
  make_room();
  give_up_aovs_of_still();
  while (const std::optional<std::string> shortage = shortage_in(work)) {
    if (!path_tracer_.guide().shrink()) throw picture_too_large(*shortage);
  }
}

void Accumulator::make_room() {
  has_run_short_ = true;
  device_scene_->tracer().stop_refining();
  path_tracer_.release_memory();
}

/// Returns whether that freed anything. They are no longer wanted once memory has run short.
bool Accumulator::give_up_aovs_of_still() {
  const auto held = [&] { return film_.guides.pixels.size() + film_.surfaces.pixels.size(); };
  const size_t before = held();
  release_unwanted_aovs();
  return held() < before;
}

OutOfDeviceMemory Accumulator::picture_too_large(const std::string& shortage) const {
  const ImageSize size = scene().output.size;
  return OutOfDeviceMemory("a picture of " + std::to_string(size.width) + "x" + std::to_string(size.height) +
                           " does not fit; " + shortage);
}

}  // namespace glimmer
