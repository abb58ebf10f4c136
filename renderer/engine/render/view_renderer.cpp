#include "glimmer/engine/render/view_renderer.h"

#include "glimmer/engine/device_scene/device_past.h"
#include "glimmer/engine/device_scene/solids_around.h"
#include "glimmer/integrator/views/first_hits.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace {

/// Up to this many samples, guiding and adaptive sampling have learned too little to be missed.
constexpr uint32_t kMostSamplesToStack = 4;

}  // namespace

void ViewRenderer::render(Scene scene, const ViewJob& job) {
  scene = with_played_properties(scene);
  scene.output.layers = job.arrays.has_light_parts();
  const bool has_light = job.arrays.has_radiance() || job.arrays.picture;
  DevicePast past;
  if (job.flow_scene) {
    Scene other = with_played_properties(*job.flow_scene);
    const SceneChanges changes = compare_scenes(other, scene);
    if (changes.structure || !changes.geometries.empty() || other.origin != scene.origin)
      throw std::invalid_argument(
          "flow needs two scenes that have the same nodes and shapes, such as a scene and its copy");
    other.output = scene.output;
    take(other, DeviceScene::Rays::FirstHits);
    past = DevicePast(accumulator_.device(), accumulator_.device_scene(), changes);
  }
  take(scene, has_light ? DeviceScene::Rays::Paths : DeviceScene::Rays::FirstHits);
  if (job.flow_scene) past.finish(accumulator_.device(), accumulator_.device_scene());
  describe(job, past.view());

  if (!has_light) return;
  can_stack(job.arrays) ? render_stacked(job) : render_in_turn(std::move(scene), job);
}

void ViewRenderer::describe(const ViewJob& job, const PastFrame& flow_scene) {
  if (!job.arrays.has_surfaces()) return;
  std::vector<CameraRays> cameras;
  for (const std::span<const Camera> list : {job.cameras, job.flow_cameras})
    std::ranges::transform(list, std::back_inserter(cameras),
                           [this](const Camera& camera) { return accumulator_.rays_of(camera); });
  const DeviceScene& scene = accumulator_.device_scene();
  const CenterViews views{scene.scene().output.size, std::span(cameras).first(job.cameras.size()),
                          std::span(cameras).last(job.flow_cameras.size()), flow_scene,
                          scene.instances().nodes()};
  accumulator_.with_room([&] {
    describe_views(accumulator_.device(), scene.tracer(), scene.world(), views, job.arrays, job.poll);
    accumulator_.device().synchronize();
    return true;
  });
}

void ViewRenderer::take(const Scene& scene, DeviceScene::Rays rays) {
  pipeline_.begin_still();
  trees_built_ += accumulator_.set_scene(scene, scene.output.size, rays).trees_built;
}

/// Pictures can share a film only if nothing is learned from each, and no pixel depends on its place.
bool ViewRenderer::can_stack(const PassArrays& arrays) const {
  const Scene& scene = accumulator_.scene();
  const DisplaySettings& display = scene.display;
  if (scene.output.denoiser != StillDenoiser::None || scene.output.noise > 0.0f ||
      is_kept_apart(scene.backdrop))
    return false;
  if (arrays.picture && (display.is_metered() || display.bloom > 0.0f || display.vignette > 0.0f ||
                         display.view != View::Light))
    return false;
  // No path can run into a punctual light, so only photons find its caustics.
  const bool needs_photons = accumulator_.device_scene().world().caustics.is_on() &&
                             !accumulator_.device_scene().instances().nodes_with_lights().empty();
  return scene.paths.integrator == Integrator::Plain ||
         (scene.output.samples <= kMostSamplesToStack && !needs_photons);
}

void ViewRenderer::render_stacked(const ViewJob& job) {
  const DeviceScene& placed = accumulator_.device_scene();
  const Scene& scene = placed.scene();
  const size_t most_pixels = size_t{1} << (accumulator_.device().is_cuda() ? 22 : 18);
  const size_t most_views = std::max<size_t>(most_pixels / scene.output.size.pixel_count(), 1);
  const bool has_solids = placed.world().has.solids;
  for (size_t first = 0; first < job.cameras.size(); first += most_views) {
    const std::span<const Camera> cameras =
        job.cameras.subspan(first, std::min(most_views, job.cameras.size() - first));
    std::vector<StackedView> views(cameras.size());
    std::ranges::transform(cameras, views.begin(), [&](const Camera& camera) {
      return StackedView{
          accumulator_.rays_of(camera),
          has_solids ? solids_around(scene, placed.instances(), placed.bounds(), camera.eye) : Interior()};
    });
    accumulator_.restart_with_views(views);
    accumulator_.set_frame(static_cast<uint32_t>(first), {});
    finish_film(job, first);
  }
}

void ViewRenderer::render_in_turn(Scene scene, const ViewJob& job) {
  accumulator_.restart_with_views({});
  for (size_t view = 0; view < job.cameras.size(); ++view) {
    scene.camera = job.cameras[view];
    take(scene, DeviceScene::Rays::Paths);
    finish_film(job, view);
  }
}

void ViewRenderer::finish_film(const ViewJob& job, size_t first_view) {
  while (!accumulator_.finished()) {
    job.poll();
    accumulator_.step({});
  }
  pipeline_.export_light(job.arrays.from(first_view * accumulator_.scene().output.size.pixel_count()));
}

}  // namespace glimmer
