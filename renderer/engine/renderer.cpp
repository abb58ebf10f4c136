#include "glimmer/engine/renderer.h"

#include "glimmer/engine/device_scene.h"
#include "glimmer/engine/negative.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/engine/wave_planner.h"
#include "glimmer/integrator/denoise/open_image_denoise.h"
#include "glimmer/integrator/develop/darkroom.h"
#include "glimmer/integrator/media/sights.h"
#include "glimmer/integrator/path_tracer.h"
#include "glimmer/integrator/ray_query.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

void check_settings(const Scene& scene) {
  const auto require = [](bool holds, const char* fault) {
    if (!holds) throw std::invalid_argument(fault);
  };
  const ImageSize size = scene.output.size;
  require(size.pixel_count() > 0 && max(size.width, size.height) <= kMaxImageSide,
          "the image's size is out of range");
  require(uint64_t{scene.output.first_sample} + scene.output.samples <= kMaxSamples,
          "the number of samples is out of range");
  require(scene.paths.max_depth <= kMaxDepth, "the number of bounces is out of range");
  const Camera& camera = scene.camera;
  require(is_finite(camera.eye) && is_finite(camera.target) && is_finite(camera.aperture),
          "the camera's position or aperture is not finite");
  require(camera.fov > 0.0f && camera.fov < 180.0f, "the field of view must be between 0 and 180 degrees");
  require(is_finite(camera.shift.x + camera.shift.y), "the camera's shift is not finite");
  const CameraMotion& motion = camera.motion;
  require(is_finite(motion.travel + motion.turn + motion.zoom), "the camera's motion is not finite");
  require(scene.paths.clamp >= 0.0f, "the clamp must not be negative");
}

}  // namespace

bool can_use_open_image_denoise() { return has_open_image_denoise(); }

struct Renderer::State {
  explicit State(const Device& chosen)
      : device(chosen), tracer(chosen), planner(chosen, tracer.batch_size()), darkroom(chosen) {}

  const Scene& scene() const { return device_scene->scene(); }
  CameraRays camera() const { return {scene().camera, film.size.aspect()}; }
  Shot shot() const {
    return {device_scene->world(), camera(), scene().paths, film.size, scene().output.first_sample};
  }

  void restart(bool only_view_changed) {
    film.reset(device, scene().output.size, is_kept_apart(scene().backdrop));
    darkroom.restart(only_view_changed);
    developed_samples = 0;
    planner.restart(scene().output.size);
    stats = {};
  }

  /// A still has a darkroom of its own, so that it depends on its own samples alone.
  DevelopedFilm develop_still(View view, bool meter) const {
    DevelopedFilm result;
    if (!device_scene) return result;
    Darkroom(device).develop(shot(), film,
                             {view, scene().output.denoiser, meter, scene().backdrop, stats.samples}, result);
    return result;
  }

  Device device;
  std::optional<DeviceScene> device_scene;
  PathTracer tracer;
  WavePlanner planner;
  Film film;
  RenderStats stats;
  Darkroom darkroom;
  uint32_t developed_samples = 0;
};

Renderer::Renderer(const Device& device) : state_(std::make_unique<State>(device)) {}

Renderer::~Renderer() = default;

SceneUpdate Renderer::set_scene(const Scene& scene) {
  State& state = *state_;
  try {
    check_settings(scene);
    const bool is_first = !state.device_scene;
    if (is_first) state.device_scene.emplace(state.device);
    SceneUpdate update = state.device_scene->update(scene);
    update.restarted |= is_first;
    if (update.restarted) state.restart(!is_first && !update.surfaces_changed);
    return update;
  } catch (...) {
    state.device_scene.reset();
    throw;
  }
}

bool Renderer::finished() const {
  return !state_->device_scene || state_->planner.samples() >= state_->scene().output.samples;
}

bool Renderer::step(const std::stop_token& stop) {
  if (finished()) return true;
  State& state = *state_;
  // Not during the first sample: that is what the user is waiting for, and the next edit may be on its way.
  if (state.planner.samples() > 0) state.device_scene->bvh().refine_in_background();

  const Stopwatch stopwatch;
  // Refining and a wave of many batches each take much memory, so they take turns.
  const bool is_refining = state.device_scene->bvh().is_refining();
  Wave wave = state.planner.next(
      state.scene().output.samples,
      is_refining ? state.tracer.batch_size() : state.tracer.most_paths(state.device_scene->world()));
  wave.skipped_samples = state.scene().output.first_sample;
  const WaveResult result = state.tracer.render(state.shot(), wave, state.film, stop);
  if (stop.stop_requested()) {
    state.restart(true);
    return false;
  }
  const bool ended_pass = state.planner.complete(wave, stopwatch.milliseconds());
  state.stats.samples = state.planner.samples();
  state.stats.render_ms += stopwatch.milliseconds();
  state.stats.paths += wave.path_count();
  state.stats.rays += result.rays;
  state.stats.nonfinite_samples += result.nonfinite_samples;
  return ended_pass;
}

void Renderer::render() {
  while (!finished()) step();
}

void Renderer::refine() {
  if (state_->device_scene) state_->device_scene->bvh().refine_now();
}

RenderStats Renderer::stats() const { return state_->stats; }

FloatImage Renderer::radiance() const { return state_->develop_still(View::Light, false).radiance(); }

ByteImage Renderer::picture() const {
  const State& state = *state_;
  if (!state.device_scene) return {};
  const DisplaySettings& display = state.scene().display;
  const DevelopedFilm developed = state.develop_still(display.view, display.auto_exposure);
  const Buffer<Rgba8> pixels(state.device, developed.size.pixel_count());
  developed.present(state.device, display, developed.size, pixels.data());
  ByteImage image;
  image.size = developed.size;
  image.pixels = pixels.download();
  return image;
}

Layers Renderer::layers() const {
  const State& state = *state_;
  if (!state.device_scene) return {};
  Survey survey(state.device);
  // From sample 0, so that the last of several ranges has the layers of the whole.
  Shot whole = state.shot();
  const uint32_t end = std::exchange(whole.skipped_samples, 0) + state.stats.samples;
  survey.extend(whole, Survey::Reach::FirstSurface, end);
  const std::vector<SurveyPixel> surveyed = survey.pixels().download();
  const std::vector<ProbePixel> probed = probe_pixels(state.device, state.shot()).download();

  const FloatImage blank(state.film.size);
  Layers layers{blank, blank, blank};
  for (size_t index = 0; index < surveyed.size(); ++index) {
    const ProbePixel& probe = probed[index];
    layers.albedo.pixels[index] = {surveyed[index].albedo, 1.0f};
    layers.normal.pixels[index] = {surveyed[index].normal, 1.0f};
    layers.probe.pixels[index] = {probe.depth, static_cast<int32_t>(probe.instance), probe.tests, 1.0f};
  }
  return layers;
}

float Renderer::metered_exposure() const { return state_->develop_still(View::Light, true).metered_exposure; }

Negative Renderer::negative() const { return read_film(state_->film, state_->stats.samples); }

void Renderer::finish_with(const Negative& negative) {
  State& state = *state_;
  if (negative.planes.at(0).size != state.film.size)
    throw std::invalid_argument("the negative has another size");
  write_film(state.device, negative, state.film);
  state.stats.samples = negative.samples;
  state.planner.finish();
}

Image<uint8_t> Renderer::mask(uint32_t node) const {
  const State& state = *state_;
  if (!state.device_scene) return {};
  const std::vector<bool> is_under = nodes_under(state.scene(), node);
  std::vector<uint8_t> values(state.device_scene->instance_count());
  for (uint32_t instance = 0; instance < values.size(); ++instance)
    values[instance] = is_under[state.device_scene->node_of(instance)] ? 255 : 0;
  Image<uint8_t> mask;
  mask.size = state.film.size;
  mask.pixels = mask_pixels(state.device, state.shot(), values).download();
  return mask;
}

bool Renderer::develop(DevelopedFilm& result) {
  // The survey keeps pace with the film. If it starts late, it catches up a little at a time.
  constexpr uint32_t kCatchUp = 4;
  State& state = *state_;
  if (!state.device_scene) return true;
  const DisplaySettings& display = state.scene().display;
  const uint32_t samples = state.stats.samples;
  const Treatment treatment{
      .view = display.view,
      .denoiser = display.denoise ? StillDenoiser::BuiltIn : StillDenoiser::None,
      .meter = display.auto_exposure,
      .backdrop = state.scene().backdrop,
      .samples = samples,
      .survey_budget = samples - std::exchange(state.developed_samples, samples) + kCatchUp};
  return state.darkroom.develop(state.shot(), state.film, treatment, result);
}

const Film& Renderer::film() const { return state_->film; }

std::optional<Pick> Renderer::pick(Vec2 point) {
  return state_->device_scene ? pick_along(state_->camera().ray(point)) : std::nullopt;
}

std::optional<Pick> Renderer::pick_along(const Ray& ray) {
  const State& state = *state_;
  if (!state.device_scene) return std::nullopt;
  const World world = state.device_scene->world();
  RayQuery query(state.device, {&ray, 1});
  query.trace_visible(world.bvh, world.scene);
  const RayHit hit = query.download(world.scene).front();
  if (world.bvh.has_media) {
    const float speed = length(ray.direction);
    const Sight sight{{ray.origin, ray.t_min * speed, ray.direction / speed, min(hit.t, ray.t_max) * speed}};
    const Buffer sights(state.device, std::vector{sight});
    const Glimpse seen = glimpse_media(state.device, world, sights.span()).download().front();
    if (is_shown(seen, hit.instance >= 0))
      return Pick{state.device_scene->node_of(seen.instance),
                  ray.origin + seen.distance * sight.ray.direction};
  }
  if (hit.instance < 0) return std::nullopt;
  return Pick{state.device_scene->node_of(hit.instance), ray.origin + hit.t * ray.direction};
}

}  // namespace glimmer
