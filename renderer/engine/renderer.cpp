#include "glimmer/engine/renderer.h"

#include "glimmer/engine/negative.h"
#include "glimmer/engine/renderer_state.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/integrator/denoise/open_image_denoise.h"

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

Renderer::Renderer(const Device& device) : state_(std::make_unique<State>(device)) {}

Renderer::~Renderer() = default;

SceneUpdate Renderer::set_scene(const Scene& scene) {
  try {
    check_settings(scene);
    return state_->take(scene);
  } catch (...) {
    clear();
    throw;
  }
}

void Renderer::clear() { state_->clear(); }

bool Renderer::finished() const {
  return !state_->device_scene || state_->planner.samples() >= state_->scene().output.samples;
}

bool Renderer::step(const std::stop_token& stop) {
  if (finished()) return true;
  State& state = *state_;
  // Not during the first sample: that is what the user is waiting for, and the next edit may be on its way.
  if (state.planner.samples() > 0) state.device_scene->bvh().refine_in_background();

  const Stopwatch stopwatch;
  const auto [wave, result] = state.trace_wave(stop);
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

const Film& Renderer::film() const { return state_->film; }

Negative Renderer::negative() const { return read_film(state_->film, state_->stats.samples); }

void Renderer::finish_with(const Negative& negative) {
  State& state = *state_;
  if (negative.planes.at(0).size != state.film.size)
    throw std::invalid_argument("the negative has another size");
  write_film(state.device, negative, state.film);
  state.stats.samples = negative.samples;
  state.planner.finish();
}

}  // namespace glimmer
