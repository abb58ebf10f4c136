#include "glimmer/engine/ray_tracer.h"

#include "glimmer/device/algorithms.h"
#include "glimmer/engine/device_scene/device_scene.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/integrator/ray_query.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace {

/// Bounds both the device memory that a call takes, to 1.4 GB, and the length of one launch.
constexpr size_t kMostRaysAtOnce = size_t{1} << 24;

RayQuery query_from(const Device& device, std::span<const Ray> rays, std::span<const float> times,
                    size_t first) {
  if (!times.empty() && times.size() != rays.size()) throw std::invalid_argument("each ray needs one time");
  const size_t count = std::min(kMostRaysAtOnce, rays.size() - first);
  return {device, rays.subspan(first, count), times.empty() ? times : times.subspan(first, count)};
}

}  // namespace

RayTracer::RayTracer(const Device& device, const Scene& scene)
    : device_(device),
      scene_(std::make_unique<DeviceScene>(device, DeviceScene::Purpose::OpaqueRays)),
      build_ms_(scene_->update(with_played_properties(scene)).build_ms) {}

RayTracer::~RayTracer() = default;

void RayTracer::set_scene(const Scene& scene) {
  if (scene_->update(with_played_properties(scene)).trees_built > 0) rays_traced_ = 0;
}

void RayTracer::refine() {
  const Stopwatch stopwatch;
  scene_->tracer().refine_now();
  device_.synchronize();
  build_ms_ += stopwatch.milliseconds();
}

std::vector<RayHit> RayTracer::trace(std::span<const Ray> rays, Query query, std::span<const float> times) {
  const World world = scene_->world();
  std::vector<RayHit> hits;
  hits.reserve(rays.size());
  while (hits.size() < rays.size()) {
    RayQuery batch = query_from(device_, rays, times, hits.size());
    batch.trace(scene_->tracer(), query);
    const std::vector<RayHit> found = batch.download(world.scene);
    hits.insert(hits.end(), found.begin(), found.end());
  }
  return hits;
}

void RayTracer::trace(const RayArrays& rays, Query query, const HitArrays& hits,
                      const std::function<void()>& poll) {
  size_t primitives = 0;
  for (const PrimitiveSet& geometry : scene_->primitives()) primitives += geometry.size();
  if (rays_traced_ > (device_.is_cuda() ? 0 : kManyRaysForEachPrimitiveOnCpu * primitives))
    scene_->tracer().refine_in_background();
  rays_traced_ += rays.count;
  const size_t most = device_.is_cuda() ? kMostRaysAtOnce : size_t{1} << 18;
  const Buffer<uint32_t> nodes(device_, scene_->instances().nodes());
  const TracedScene scene{scene_->tracer(), scene_->world().scene, scene_->scene().origin, nodes.span()};
  for (size_t first = 0; first < rays.count; first += most) {
    poll();
    trace_arrays(device_, scene, query, rays, first, std::min(most, rays.count - first), hits);
    device_.synchronize();
  }
}

double RayTracer::measure(std::span<const Ray> rays, Query query, uint32_t launches,
                          std::span<const float> times) {
  if (rays.empty() || launches == 0) return 0.0;

  double milliseconds = 0.0;
  for (size_t first = 0; first < rays.size(); first += kMostRaysAtOnce) {
    RayQuery batch = query_from(device_, rays, times, first);
    const auto run = [&] { batch.trace(scene_->tracer(), query); };
    run();
    std::vector<double> durations(launches);
    for (double& duration : durations) duration = time_milliseconds(device_, run);
    std::ranges::sort(durations);
    milliseconds += durations[durations.size() / 2];
  }
  return static_cast<double>(rays.size()) / (1e3 * milliseconds);
}

uint32_t RayTracer::node_of(uint32_t instance) const { return scene_->instances().node(instance); }

size_t RayTracer::tree_bytes() const { return scene_->tracer().bytes(); }

}  // namespace glimmer
