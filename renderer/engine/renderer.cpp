#include "glimmer/engine/renderer.h"

#include "glimmer/engine/device_scene.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/engine/wave_planner.h"
#include "glimmer/integrator/ray_query.h"

namespace glimmer {
namespace {

void check_settings(const Scene& scene) {
  const auto require = [](bool holds, const char* fault) {
    if (!holds) throw std::invalid_argument(fault);
  };
  const ImageSize size = scene.output.size;
  require(size.pixel_count() > 0 && max(size.width, size.height) <= kMaxImageSide,
          "the image's size is out of range");
  require(scene.output.samples <= kMaxSamples, "the number of samples is out of range");
  require(scene.paths.max_depth <= kMaxDepth, "the number of bounces is out of range");
  const Camera& camera = scene.camera;
  require(is_finite(camera.eye) && is_finite(camera.target) && is_finite(camera.aperture),
          "the camera's position or aperture is not finite");
  require(camera.fov > 0.0f && camera.fov < 180.0f, "the field of view must be between 0 and 180 degrees");
}

}  // namespace

struct Renderer::State {
  explicit State(const Device& chosen) : device(chosen), tracer(chosen), planner(chosen) {}

  const Scene& scene() const { return device_scene->scene(); }
  CameraRays camera() const { return {scene().camera, film.size.aspect()}; }

  Device device;
  std::optional<DeviceScene> device_scene;
  PathTracer tracer;
  WavePlanner planner;
  Film film;
  RenderStats stats;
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
    if (update.restarted) {
      state.film.reset(state.device, scene.output.size);
      state.planner.restart(scene.output.size);
      state.stats = {};
    }
    return update;
  } catch (...) {
    state.device_scene.reset();
    throw;
  }
}

bool Renderer::finished() const {
  return !state_->device_scene || state_->planner.samples() >= state_->scene().output.samples;
}

bool Renderer::step() {
  if (finished()) return true;
  State& state = *state_;
  // Not during the first sample: that is what the user is waiting for, and the next edit may be on its way.
  if (state.planner.samples() > 0) state.device_scene->bvh().refine_in_background();

  const Stopwatch stopwatch;
  const Wave wave = state.planner.next(state.scene().output.samples);
  const WaveResult result =
      state.tracer.render(state.device_scene->world(), state.camera(), state.scene().paths, wave, state.film);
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

FloatImage Renderer::radiance() const { return state_->film.radiance(); }

ByteImage Renderer::picture() const {
  const State& state = *state_;
  if (!state.device_scene) return {};
  ByteImage image;
  image.size = state.film.size;
  const Buffer<Rgba8> pixels(state.device, image.size.pixel_count());
  state.film.develop(state.device, state.scene().display, image.size, pixels.data());
  image.pixels = pixels.download();
  return image;
}

const Film& Renderer::film() const { return state_->film; }

std::optional<Pick> Renderer::pick(Vec2 point) {
  const State& state = *state_;
  if (!state.device_scene) return std::nullopt;
  const World world = state.device_scene->world();
  const Ray ray = state.camera().ray(point);
  RayQuery query(state.device, {&ray, 1});
  query.trace_visible(world.bvh, world.scene);
  const RayHit hit = query.download(world.scene).front();
  if (hit.instance < 0) return std::nullopt;
  return Pick{state.device_scene->node_of(hit.instance), ray.origin + hit.t * ray.direction};
}

}  // namespace glimmer
