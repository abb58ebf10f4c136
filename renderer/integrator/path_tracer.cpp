#include "glimmer/integrator/path_tracer.h"

#include "glimmer/device/algorithms.h"
#include "glimmer/integrator/resize_buffer.h"
#include "glimmer/integrator/stages/finish_paths.h"
#include "glimmer/integrator/stages/path_shader.h"
#include "glimmer/integrator/stages/start_paths.h"

namespace glimmer {
namespace {

/// A path in flight takes about 200 bytes.
constexpr uint32_t kPathsForMultiprocessor = 16384;
constexpr uint32_t kPathsOnCpu = 1u << 17;
/// What a wave may keep for its paths, in flight or not, for each path of a batch.
constexpr uint32_t kWaveBytes = 256;
/// The first bounce whose paths Russian roulette has thinned.
constexpr uint32_t kParkingBounce = kernels::PathShader::kFirstRouletteBounce + 1;

/// Never shrinks, so that waves of different sizes share one allocation, but a size of zero frees it.
template <class T>
void grow_buffer(Buffer<T>& buffer, const Device& device, size_t size) {
  resize_buffer(buffer, device, size == 0 ? 0 : std::max(size, buffer.size()));
}

}  // namespace

PathTracer::PathTracer(Device device)
    : device_(std::move(device)),
      ahead_(device_.new_queue(Urgency::Normal)),
      albedo_tables_(device_, 1),
      batch_size_(device_.is_cuda() ? device_.cuda_queue().multiprocessors * kPathsForMultiprocessor
                                    : kPathsOnCpu) {
  albedo_tables_.set(0, albedo_tables());
}

uint32_t PathTracer::most_paths(const World& world) const {
  const size_t bytes = sizeof(PathRadiance) + (world.has_solids ? sizeof(Interior) : 0) +
                       (world.backdrop.is_apart ? sizeof(PathRadiance) + sizeof(BackdropPixel) : 0);
  return batch_size_ * static_cast<uint32_t>(kWaveBytes / bytes);
}

WaveResult PathTracer::render(const Shot& shot, const Wave& wave, const Film& film,
                              const std::stop_token& stop) {
  reserve(shot.world, wave.path_count());
  const BounceLimits limits = shot.world.bounce_limits(shot.settings);
  resize_buffer(counters_, device_, limits.total + 2);
  rays_ = 0;
  run_batches({shot.world, shot.settings, limits, wave, stop, 0}, shot.camera);
  if (stop.stop_requested()) return {};

  const auto nonfinite_count = zeroed_buffer<uint32_t>(device_, 1);
  launch(device_, wave.pixel_count,
         kernels::FinishPaths{wave, radiance_.span(), film.pixels.span(), nonfinite_count.data()});
  if (shot.world.backdrop.is_apart) {
    launch(device_, wave.pixel_count,
           kernels::FinishBackdrop{wave, backdrop_samples_.span(),
                                   radiance_.span().subspan(wave.ground_sum(0)), film.backdrop.span()});
  }
  return {rays_, download_value(device_, nonfinite_count.data())};
}

void PathTracer::release_queues() {
  buffers_ = {};
  parked_ = {};
  interiors_ = {};
  radiance_ = {};
  backdrop_samples_ = {};
  path_times_ = {};
  shadow_times_ = {};
  shadow_solids_ = {};
  counters_ = {};
}

void PathTracer::reserve(const World& world, uint32_t path_count) {
  if (const size_t n = min(path_count, batch_size_); buffers_.hits.size() < n) {
    buffers_ = {};
    buffers_ = {{PathBuffers(device_, n), PathBuffers(device_, n)},
                {device_, n},
                {device_, n},
                {device_, n},
                {device_, n},
                {device_, n},
                {device_, n}};
  }
  if (path_count > batch_size_ && parked_.size() == 0) parked_ = {device_, batch_size_};
  for (Buffer<float>* times : {&path_times_, &shadow_times_})
    resize_buffer(*times, device_, world.scene.keys ? buffers_.hits.size() : 0);

  const bool with_backdrop = world.backdrop.is_apart;
  grow_buffer(interiors_, device_, world.has_solids ? path_count : 0);
  grow_buffer(shadow_solids_, device_, world.has_media ? path_count : 0);
  grow_buffer(radiance_, device_, size_t{path_count} * (with_backdrop ? 2 : 1));
  grow_buffer(backdrop_samples_, device_, with_backdrop ? path_count : 0);
  if (!with_backdrop) return;
  radiance_.fill_bytes(0);
  backdrop_samples_.fill_bytes(0);
}

/// Takes each batch up to the bounce `pause`, and parks its survivors. The last batch, or one for which there
/// is no more room, runs to the end and takes the parked paths along if they fit.
void PathTracer::run_batches(Job job, const CameraRays& camera) {
  const uint32_t total = job.wave.path_count();
  const uint32_t batches = (total + batch_size_ - 1) / batch_size_;
  const uint32_t end = job.limits.total + 1;
  const uint32_t pause = batches == 1 ? end : min(kParkingBounce, end);
  PathBuffers& paused = buffers_.paths[pause % 2];
  // Equal batches of whole warps, because a small last one would leave the device idle.
  const uint32_t stride = ((total + batches - 1) / batches + 31) / 32 * 32;

  uint32_t parked = 0;
  for (uint32_t first = 0; first < total && !job.stop.stop_requested(); first += stride) {
    job.paths = min(stride, total - first);
    launch(device_, job.paths,
           kernels::StartPaths{job.wave, first, job.settings, camera, path_queue(0), radiance_.span(),
                               job.world.around_camera, interiors_.span()});
    job.paths = run_bounces(job, 0, pause);
    if (first + stride < total && job.paths + parked <= parked_.size()) {
      parked_.copy(paused, job.paths, parked);
      parked += job.paths;
      continue;
    }
    if (job.paths + parked <= paused.size()) {
      paused.copy(parked_, parked, job.paths);
      job.paths += std::exchange(parked, 0);
    }
    run_bounces(job, pause, end);
  }
  paused.copy(parked_, parked);
  job.paths = parked;
  run_bounces(job, pause, end);
}

/// Takes the job's paths, which are in the queue of bounce `first`, up to bounce `end`. Returns how many got
/// there.
uint32_t PathTracer::run_bounces(const Job& job, uint32_t first, uint32_t end) {
  if (job.paths == 0 || job.stop.stop_requested()) return 0;
  std::vector<BounceCounters> counters(counters_.size());
  counters[first].paths = job.paths;
  counters_.upload(counters);

  trace_paths(job, first);
  for (uint32_t bounce = first; bounce < end; ++bounce) {
    order_after(device_, ahead_);
    if (bounce > first && should_end(job, bounce)) break;
    intercept_paths(job, bounce);
    shade_paths(job, bounce);
    if (bounce + 1 < end) trace_paths(job, bounce + 1);
    gather_direct_light(job, bounce);
  }

  counters = counters_.download();
  for (uint32_t bounce = first; bounce < end; ++bounce)
    rays_ += counters[bounce].paths + counters[bounce].shadow_rays;
  return counters[end].paths;
}

PathQueue PathTracer::path_queue(uint32_t bounce) const {
  const PathBuffers& paths = buffers_.paths[bounce % 2];
  return {paths.rays.span(), paths.weights.span(), paths.tags.span(), &counters_.data()[bounce].paths};
}

ShadowQueue PathTracer::shadow_queue(uint32_t bounce) const {
  return {buffers_.shadow_rays.span(), buffers_.pending_lights.span(), &counters_.data()[bounce].shadow_rays};
}

/// Whether no path is left, or a stop has come. Looking stalls this queue, so it is done only now and then,
/// and in the first bounces, which take longest, if a stop may come.
bool PathTracer::should_end(const Job& job, uint32_t bounce) const {
  // Only the few paths that have been through glass get past the limit for opaque surfaces.
  const uint32_t bounces_between_looks = bounce > job.limits.opaque ? 3 : 12;
  const bool may_be_stopped = job.stop.stop_possible() && bounce <= kParkingBounce;
  if (!may_be_stopped && bounce % bounces_between_looks != 0) return false;
  return download_value(device_, path_queue(bounce).count) == 0 || job.stop.stop_requested();
}

}  // namespace glimmer
