#include "glimmer/engine/renderer.h"

#include "glimmer/engine/render/darkness.h"
#include "glimmer/engine/render/frame_sequence.h"
#include "glimmer/engine/render/picking.h"
#include "glimmer/engine/render/view_renderer.h"
#include "glimmer/film/denoise/open_image_denoise.h"
#include "glimmer/film/light_meter.h"
#include "glimmer/scene/property_animation.h"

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
  require(scene.output.noise >= 0.0f, "the noise level must not be negative");
  require(scene.paths.clamp >= 0.0f, "the clamp must not be negative");
}

}  // namespace

bool can_use_open_image_denoise() { return has_open_image_denoise(); }

Renderer::Renderer(const Device& device)
    : accumulator_(std::make_unique<Accumulator>(device, [this] { pipeline_->release_memory(); })),
      pipeline_(std::make_unique<ImagePipeline>(*accumulator_)) {}

Renderer::~Renderer() = default;

SceneUpdate Renderer::set_scene(const Scene& scene) {
  return checked_update(scene, [&] {
    if (frames_) frames_->wait();
    const SceneUpdate update = accumulator_->set_scene(with_played_properties(scene), scene.output.size);
    if (update.restarted) {
      pipeline_->begin_still();
      frames_.reset();
    }
    return update;
  });
}

SceneUpdate Renderer::set_frame(const Scene& scene, float coarseness, FramesFor use) {
  return checked_update(scene, [&] {
    if (!frames_) frames_ = std::make_unique<FrameSequence>(*accumulator_, *pipeline_);
    return frames_->advance(scene, coarseness, use);
  });
}

SceneUpdate Renderer::checked_update(const Scene& scene, const std::function<SceneUpdate()>& update) {
  try {
    check_settings(scene);
    const SceneUpdate report = update();
    has_new_trees_ |= report.trees_built > 0;
    return report;
  } catch (...) {
    clear();
    throw;
  }
}

void Renderer::restart() {
  if (accumulator_->has_scene()) accumulator_->restart_with_views({});
  pipeline_->begin_still();
}

void Renderer::clear() {
  frames_.reset();
  accumulator_->clear();
  pipeline_->begin_still();
}

bool Renderer::finished() const { return accumulator_->finished(); }

/// Noise falls as the root of the number of samples.
double Renderer::progress() const {
  if (finished()) return 1.0;
  const OutputSettings& output = accumulator_->scene().output;
  const double of_samples = static_cast<double>(stats().samples) / output.samples;
  return output.noise > 0.0f ? std::clamp<double>(square(output.noise / stats().noise), of_samples, 1.0)
                             : of_samples;
}

bool Renderer::step(const std::stop_token& stop) {
  if (frames_) frames_->prepare_step();
  return accumulator_->step(stop);
}

void Renderer::render() {
  while (!finished()) step();
}

void Renderer::refine() {
  if (frames_) frames_->wait();
  if (accumulator_->has_scene()) accumulator_->device_scene().tracer().refine_now();
}

RenderStats Renderer::stats() const { return accumulator_->stats(); }

FloatImage Renderer::radiance() const { return pipeline_->radiance(); }

ByteImage Renderer::picture() const { return pipeline_->picture(); }

PassImages Renderer::layers() const { return pipeline_->layers(); }

PassImages Renderer::mattes(const MatteIds& ids) const { return pipeline_->mattes(ids); }

void Renderer::export_passes(const PassArrays& arrays) const {
  if (arrays.has_light_parts() && film().parts.pixels.empty())
    throw std::invalid_argument("emission, direct and indirect light are kept apart only with output.layers");
  if (arrays.has_radiance() || arrays.picture) pipeline_->export_light(arrays);
  ViewRenderer(*accumulator_, *pipeline_).describe({{&accumulator_->scene().camera, 1}, arrays});
}

void Renderer::render_views(const Scene& scene, const ViewJob& job) {
  checked_update(scene, [&] {
    if (frames_) clear();
    ViewRenderer views(*accumulator_, *pipeline_);
    views.render(scene, job);
    restart();
    // Trees that every call builds anew, as for a mesh that deforms, are not worth refining.
    if (!std::exchange(has_new_trees_, false) && views.trees_built() == 0)
      accumulator_->device_scene().tracer().refine_in_background();
    return SceneUpdate{};
  });
}

float Renderer::metered_exposure() const { return pipeline_->metered_exposure(); }

const std::string& Renderer::denoiser_failure() const { return pipeline_->denoiser_failure(); }

std::string Renderer::texture_loss() const {
  return accumulator_->has_scene() ? accumulator_->device_scene().texture_loss() : std::string();
}

std::string Renderer::darkness() {
  if (stats().samples == 0 ||
      !accumulator_->with_room([this] { return is_black(accumulator_->device(), film()); }))
    return {};
  return explain_darkness(accumulator_->scene(), [this](const Ray& ray) { return pick_along(ray); });
}

FilmSnapshot Renderer::snapshot() const {
  return read_film(film(), accumulator_->has_scene() ? accumulator_->scene().output.first_sample : 0);
}

void Renderer::finish_with(const FilmSnapshot& snapshot) { accumulator_->finish_with(snapshot); }

Image<uint8_t> Renderer::mask(const std::vector<uint32_t>& nodes) const { return pipeline_->mask(nodes); }

bool Renderer::post_process(ProcessedImage& result) { return pipeline_->post_process(result); }

void Renderer::watch_filter(FilterWatcher watcher) { pipeline_->watch_filter(std::move(watcher)); }

const Film& Renderer::film() const { return accumulator_->film(); }

std::optional<Pick> Renderer::pick(Vec2 point) {
  return accumulator_->has_scene() ? pick_along(accumulator_->camera().ray(point)) : std::nullopt;
}

std::optional<Pick> Renderer::pick_along(const Ray& ray) {
  return accumulator_->with_room(
      [&] { return pick_first_seen(accumulator_->device(), accumulator_->device_scene(), ray); });
}

}  // namespace glimmer
