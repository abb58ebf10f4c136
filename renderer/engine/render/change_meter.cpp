#include "glimmer/engine/render/change_meter.h"

#include <utility>

#include "glimmer/device/algorithms.h"

namespace glimmer {
namespace {

/// The pictures' sides are at least this many times shorter than the film's.
constexpr uint32_t kProbeCoarseness = 4;
constexpr double kMostProbePixels = 320 * 180;

/// Each bounce takes time however few paths are left, and the later ones change little.
constexpr uint32_t kProbeBounces = 5;

}  // namespace

ChangeMeter::ChangeMeter(const Accumulator& accumulator)
    : accumulator_(accumulator),
      queue_(accumulator.device().new_queue(Urgency::Interactive)),
      path_tracer_(queue_) {}

void ChangeMeter::wait() {
  if (job_.valid()) job_.get();
}

void ChangeMeter::expect_edit(uint32_t seed) {
  wait();
  if (before_) return;
  order_after(queue_, accumulator_.device());
  before_ = try_to_render(present_view(seed));
  path_tracer_.release_memory();
}

void ChangeMeter::drop_view() {
  before_.reset();
  changes_ = {};
}

ChangeMeter::Reading ChangeMeter::read(std::optional<uint32_t> next_seed) {
  std::packaged_task comparison([this] {
    const std::optional<Probe> before = std::exchange(before_, std::nullopt);
    return before ? compare_with(*before) : std::nullopt;
  });
  Reading reading = comparison.get_future();
  order_after(queue_, accumulator_.device());
  const auto next = next_seed ? std::optional(present_view(*next_seed)) : std::nullopt;
  job_ = std::async(std::launch::async, [this, comparison = std::move(comparison), next]() mutable {
    comparison();
    if (next) before_ = try_to_render(*next);
    path_tracer_.release_memory();
  });
  return reading;
}

ChangeMeter::View ChangeMeter::present_view(uint32_t seed) const {
  const ImageSize film = accumulator_.film().size;
  const double excess = static_cast<double>(film.pixel_count()) / kMostProbePixels;
  const uint32_t coarseness = max(static_cast<uint32_t>(std::ceil(std::sqrt(excess))), kProbeCoarseness);
  const auto shortened = [coarseness](uint32_t side) { return (side + coarseness - 1) / coarseness; };
  return {accumulator_.camera(), {shortened(film.width), shortened(film.height)}, seed};
}

std::optional<LightChanges> ChangeMeter::compare_with(const Probe& before) {
  if (shortage_in([&] { changes_ = measure_light_change(queue_, before.film, render(before.view)); }))
    return std::nullopt;
  queue_.synchronize();
  return LightChanges{before.view.size, changes_.data()};
}

std::optional<ChangeMeter::Probe> ChangeMeter::try_to_render(const View& view) {
  std::optional<Probe> probe;
  shortage_in([&] { probe = {view, render(view)}; });
  return probe;
}

/// One sample of the light and the guides, which depends on nothing but the scene and the view.
Film ChangeMeter::render(const View& view) {
  const DeviceScene& scene = accumulator_.device_scene();
  RenderSetup setup{scene.tracer(), scene.world(), view.camera, scene.scene().paths};
  setup.settings.seed = hash(view.seed, kNone);
  setup.settings.max_depth = min(setup.bounce_limits().total, kProbeBounces);
  setup.settings.integrator = Integrator::Plain;
  setup.world.caustics = {};
  // If lamps were chosen by their power, an edit to one would change the paths to all the others.
  std::vector<float> cdf;
  append_cdf(std::vector(setup.world.lights.local.sources.size(), 1.0f), cdf);
  const Buffer even_chances(queue_, cdf);
  setup.world.lights.local.by_power = {even_chances.span()};

  Film film;
  film.reset(queue_, view.size, {.backdrop = setup.world.backdrop.is_apart});
  film.guides.allocate(queue_, Strip(view.size));
  const uint32_t paths = path_tracer_.paths_to_fill_device();
  WavePlanner planner(paths, paths);
  planner.restart(Strip(view.size));
  while (planner.samples() == 0) {
    const Wave wave = planner.next(1, paths);
    path_tracer_.render(setup, wave, {.light = true, .guides = true}, film, {});
    planner.complete(wave, 0.0);
  }
  return film;
}

}  // namespace glimmer
