#include "glimmer/integrator/wavefront.h"

#include "glimmer/accel/hit_filter.h"
#include "glimmer/device/algorithms.h"
#include "glimmer/integrator/light_paths/gather_photons.h"
#include "glimmer/integrator/light_paths/trace_photons.h"
#include "glimmer/integrator/media/record_volumes.h"
#include "glimmer/integrator/media/stages.h"
#include "glimmer/integrator/stages/direct_light.h"
#include "glimmer/integrator/stages/meet_backdrop.h"
#include "glimmer/integrator/stages/record_surfaces.h"
#include "glimmer/integrator/stages/shade_layered_paths.h"
#include "glimmer/integrator/stages/shade_paths.h"
#include "glimmer/integrator/stages/shade_splats.h"
#include "glimmer/integrator/stages/sort_light.h"
#include "glimmer/integrator/stages/stamp_rays.h"
#include "glimmer/integrator/stages/start_paths.h"

namespace glimmer {
namespace {

/// The first bounce whose paths Russian roulette has thinned.
constexpr uint32_t kParkingBounce = kernels::PathShader::kFirstRouletteBounce + 1;

/// The last bounce at which a path records anything.
uint32_t last_aov_bounce(const WaveJob& job) {
  constexpr uint32_t kMostMirrors = 6;
  return job.records.aovs.guides.empty() ? 0 : min(kMostMirrors, job.setup.bounce_limits().total);
}

uint32_t last_bounce(const WaveJob& job) {
  return job.gathers_light ? job.setup.bounce_limits().total : last_aov_bounce(job);
}

HaloBlur halo_blur_for(const WaveJob& job) {
  const RenderSetup& setup = job.setup;
  if (!setup.world.has.media || setup.settings.integrator == Integrator::Plain) return {};
  const float blur = blur_at(job.wave.skipped_samples + std::bit_floor(job.wave.first_sample));
  return {setup.camera.eye(), blur * HaloBlur::kAngle,
          blur * HaloBlur::kOpticalDepth / max(setup.world.has.densest_medium, 1e-20f)};
}

/// The cones narrow from epoch to epoch, so the picture converges to that of the textures themselves.
RayCones cones_for(const WaveJob& job) {
  constexpr float kFirstScale = 0.5f;
  const RenderSetup& setup = job.setup;
  if (setup.settings.integrator == Integrator::Plain || !setup.world.has.textures) return {};
  const float pixel = setup.camera.unit_height() / static_cast<float>(setup.shown_height);
  const uint32_t samples = job.wave.skipped_samples + end_of_epoch(job.wave.first_sample);
  return {setup.camera.eye(), setup.camera.is_orthographic() ? pixel : 0.0f,
          setup.camera.is_orthographic() ? 0.0f : pixel,
          kFirstScale / std::sqrt(static_cast<float>(samples))};
}

}  // namespace

Wavefront::Wavefront(Device device) : device_(std::move(device)), ahead_(device_.new_serial_queue()) {}

/// Takes each batch up to the bounce `pause`, and parks its survivors. The last batch, or one for which there
/// is no more room, runs to the end and takes the parked paths along if they fit.
uint64_t Wavefront::run(const WaveJob& job, std::atomic<uint32_t>& next_path, uint32_t batch_size) {
  const uint32_t total = job.wave.path_count();
  const uint32_t end = last_bounce(job) + 1;
  const uint32_t pause = total > batch_size && buffers_.parked.size() > 0 ? min(kParkingBounce, end) : end;
  PathBuffers& paused = buffers_.paths[pause % 2];
  uint32_t parked = 0;
  rays_ = 0;
  while (!job.stop.stop_requested()) {
    const uint32_t first = next_path.fetch_add(batch_size);
    if (first >= total) break;
    uint32_t paths = min(batch_size, total - first);
    start_paths(job, first, paths);
    paths = run_bounces(job, paths, 0, pause);
    if (pause == end) continue;
    if (first + batch_size < total && paths + parked <= buffers_.parked.size()) {
      buffers_.parked.copy(paused, paths, parked);
      parked += paths;
      continue;
    }
    if (paths + parked <= paused.size()) {
      paused.copy(buffers_.parked, parked, paths);
      paths += std::exchange(parked, 0);
    }
    run_bounces(job, paths, pause, end);
  }
  paused.copy(buffers_.parked, parked);
  run_bounces(job, parked, pause, end);
  return rays_;
}

uint64_t Wavefront::run_photons(const WaveJob& job, std::atomic<uint32_t>& next_path, uint32_t batch_size) {
  const World& world = job.setup.world;
  const uint32_t total = job.wave.path_count();
  const uint32_t end = job.setup.bounce_limits().total;
  rays_ = 0;
  while (!job.stop.stop_requested()) {
    const uint32_t first = next_path.fetch_add(batch_size);
    if (first >= total) break;
    const uint32_t count = min(batch_size, total - first);
    reset_counters(0, 0);
    const Bounce start = bounce_of(job, 0, count);
    launch(device_, count,
           kernels::StartPhotons{
               {layered_shader(start), job.emission.photons}, first, world.casters, job.emission.aim});
    gather_direct_light(start);

    for (uint32_t number = 1; number < end; ++number) {
      const Bounce bounce = bounce_of(job, number, count);
      const WorkSize size = bounce.size(bounce.paths.count);
      if (should_end(bounce)) break;
      if (number == 1) launch(device_, size, kernels::PowerPhotons{bounce.paths, job.records.radiance});
      trace_paths(bounce);
      order_after(device_, ahead_);
      const kernels::PhotonShader shader{layered_shader(bounce), job.emission.photons};
      if (world.has.media) {
        const IndexQueue collided = track_paths(bounce);
        launch(device_, bounce.size(collided.count),
               kernels::StopPhotons{shader, collided.indices, buffers_.hit_instances.span()});
      }
      launch(device_, size, kernels::ScatterPhotons{shader});
    }
    count_rays(0, end);
  }
  return rays_;
}

Wavefront::Bounce Wavefront::bounce_of(const WaveJob& job, uint32_t number, uint32_t capacity) const {
  BounceCounters* counters = buffers_.counters.data() + number;
  const PathBuffers& paths = buffers_.paths[number % 2];
  return {job,
          number,
          capacity,
          counters,
          {paths.rays.span(), paths.weights.span(), paths.tags.span(), &counters->paths},
          {buffers_.shadow_rays.span(), buffers_.pending_lights.span(), &counters->shadow_rays}};
}

/// Takes the paths that are in the queue of bounce `first` up to bounce `end`. Returns how many got there.
uint32_t Wavefront::run_bounces(const WaveJob& job, uint32_t paths, uint32_t first, uint32_t end) {
  if (paths == 0 || job.stop.stop_requested()) return 0;
  reset_counters(first, paths);

  trace_paths(bounce_of(job, first, paths));
  for (uint32_t number = first; number < end; ++number) {
    const Bounce bounce = bounce_of(job, number, paths);
    order_after(device_, ahead_);
    if (number > first && should_end(bounce)) break;
    record_aovs(bounce);
    if (!job.gathers_light && number == last_bounce(job)) break;
    intercept_paths(bounce);
    if (job.setup.world.has.splats) shade_splats(bounce);
    shade_paths(bounce);
    if (number + 1 < end) trace_paths(bounce_of(job, number + 1, paths));
    sort_light(bounce, GainedBy::Hit);
    if (job.gathers_light) gather_direct_light(bounce);
    sort_light(bounce, GainedBy::ShadowRay);
    if (!job.training.vertices.empty() && number < Training::kVertices)
      launch(
          device_, bounce.size(bounce.paths.count),
          kernels::NoteDirectLight{job.training, job.wave, number, bounce.paths.tags, job.records.radiance});
  }

  return count_rays(first, end);
}

void Wavefront::reset_counters(uint32_t bounce, uint32_t paths) {
  std::vector<BounceCounters> counters(buffers_.counters.size());
  counters[bounce].paths = paths;
  buffers_.counters.upload(counters);
}

/// Adds up the rays of these bounces, and returns how many paths got to the end.
uint32_t Wavefront::count_rays(uint32_t first, uint32_t end) {
  const std::vector<BounceCounters> counters = buffers_.counters.download();
  for (uint32_t number = first; number < end; ++number)
    rays_ += counters[number].paths + counters[number].shadow_rays;
  return counters[end].paths;
}

/// Whether no path is left, or a stop has come. Looking stalls a GPU, so there it is done only now and then,
/// and in the bounces that take longest, if a stop may come. Guided paths thin out more slowly.
bool Wavefront::should_end(const Bounce& bounce) const {
  const std::stop_token& stop = bounce.job.stop;
  // Only the few paths that have been through glass get past the limit for opaque surfaces.
  const uint32_t bounces_between_looks = bounce.number > bounce.job.setup.bounce_limits().opaque ? 3 : 12;
  const bool may_be_stopped =
      stop.stop_possible() &&
      bounce.number <= (bounce.job.field.is_on() ? 3 * kParkingBounce : kParkingBounce);
  if (device_.is_cuda() && !may_be_stopped && bounce.number % bounces_between_looks != 0) return false;
  return download_value(device_, bounce.paths.count) == 0 || stop.stop_requested();
}

/// The rays through the pixels' centres fly as the shutter opens.
const float* Wavefront::path_times(const WaveJob& job) const {
  return job.records.aovs.centers.empty() ? buffers_.path_times.data() : nullptr;
}

HitFilter Wavefront::path_filter(const Bounce& bounce) const {
  const World& world = bounce.job.setup.world;
  if (bounce.number == 0) return {world.scene, RayType::Camera, nullptr, world.has.culling};
  return {world.scene, RayType::Diffuse, buffers_.ray_types.data(), world.has.culling};
}

void Wavefront::start_paths(const WaveJob& job, uint32_t first, uint32_t count) const {
  const RenderSetup& setup = job.setup;
  const kernels::PathStarter starter{job.wave,
                                     first,
                                     setup.settings,
                                     bounce_of(job, 0, count).paths,
                                     job.records.radiance,
                                     job.records.interiors};
  if (!setup.views.empty()) return launch(device_, count, kernels::StartStackedPaths{starter, setup.views});
  launch(
      device_, count,
      kernels::StartPaths{starter, setup.camera, setup.world.around_camera, !job.records.aovs.centers.empty(),
                          job.wave.is_dithered ? setup.frame.jitter : std::nullopt});
}

void Wavefront::trace_paths(const Bounce& bounce) const {
  const WaveJob& job = bounce.job;
  const WorkSize size = bounce.size(bounce.paths.count);
  order_after(ahead_, device_);
  if (path_times(job))
    launch(ahead_, size,
           kernels::StampTimes<PathTag>{job.wave, job.setup.settings.seed, bounce.paths.tags,
                                        buffers_.path_times.span()});
  const HitFilter filter = path_filter(bounce);
  if (filter.types) launch(ahead_, size, kernels::StampTypes{bounce.paths.tags, buffers_.ray_types.span()});
  const RayBatch batch{.size = size,
                       .rays = bounce.paths.rays.data(),
                       .hits = buffers_.hits.data(),
                       .instances = buffers_.hit_instances.data(),
                       .cursor = &bounce.counters->path_cursor,
                       .times = path_times(job),
                       .is_coherent = bounce.number == 0,
                       .splats = job.records.aovs.centers.empty() ? SplatRule::Chance : SplatRule::Solid};
  job.setup.tracer.trace(ahead_, Query::Closest, batch, &filter);
  if (job.counts_tests) job.setup.tracer.count_tests(ahead_, batch, filter, buffers_.chosen.data());
}

void Wavefront::record_aovs(const Bounce& bounce) const {
  const WaveJob& job = bounce.job;
  const AovRecords& records = job.records.aovs;
  const uint32_t last = last_aov_bounce(job);
  if (bounce.number > last || (records.guides.empty() && records.surfaces.empty() && records.centers.empty()))
    return;
  const World& world = job.setup.world;
  const WorkSize size = bounce.size(bounce.paths.count);
  launch(device_, size,
         kernels::RecordSurfaces{world, job.setup.camera, cones_for(job), job.setup.frame.past, bounce.number,
                                 bounce.number == last, bounce.paths, path_times(job), buffers_.hits.span(),
                                 buffers_.hit_instances.span(),
                                 job.counts_tests ? buffers_.chosen.data() : nullptr, records});
  if (bounce.number == 0 && !world.media.empty())
    launch(device_, size,
           kernels::RecordVolumes{world, job.setup.camera, bounce.paths, path_times(job),
                                  buffers_.hits.span(), records});
  if (!job.gathers_light && bounce.number < last)
    launch(device_, size,
           kernels::EndRecordedPaths{bounce.paths, buffers_.hits.span(), buffers_.hit_instances.span()});
}

/// Returns the paths that collide in a medium before their hit.
IndexQueue Wavefront::track_paths(const Bounce& bounce) const {
  const World& world = bounce.job.setup.world;
  const IndexQueue collided{buffers_.chosen.span(), &bounce.counters->collisions};
  launch(device_, bounce.size(bounce.paths.count),
         kernels::TrackPaths{path_shader(bounce), world.media, world.backdrop, bounce.job.records.interiors,
                             buffers_.hits.span(), collided});
  return collided;
}

/// Takes out the paths that meet a medium or the backdrop before their hit.
void Wavefront::intercept_paths(const Bounce& bounce) const {
  const WaveJob& job = bounce.job;
  const World& world = job.setup.world;
  const WorkSize size = bounce.size(bounce.paths.count);
  if (world.has.media) {
    const kernels::PathShader shader = path_shader(bounce);
    const IndexQueue collided = track_paths(bounce);
    gather_photons(bounce, [&] {
      launch(device_, bounce.size(collided.count),
             kernels::GatherInMedia{{layered_shader(bounce), job.photon_map, job.tally, job.caustic_memory},
                                    collided.indices});
    });
    launch(device_, bounce.size(collided.count),
           kernels::ScatterPaths{shader, collided.indices, buffers_.hit_instances.span()});
  }
  if (job.records.backdrop.empty()) return;
  launch(
      device_, size,
      kernels::MeetBackdrop{world, job.wave, job.setup.settings.seed, bounce.number, bounce.paths,
                            buffers_.hits.span(), buffers_.hit_instances.span(), bounce.shadows,
                            bounce_of(job, bounce.number + 1, bounce.capacity).paths, job.records.backdrop});
}

kernels::PathShader Wavefront::path_shader(const Bounce& bounce) const {
  const WaveJob& job = bounce.job;
  return {.scene = job.setup.world.scene,
          .lights = job.setup.world.lights,
          .caustics = job.setup.world.caustics,
          .halo_blur = halo_blur_for(job),
          .cones = cones_for(job),
          .field = job.field,
          .training = job.training,
          .albedo_tables = job.albedo_tables,
          .wave = job.wave,
          .settings = job.setup.settings,
          .limits = job.setup.bounce_limits(),
          .bounce = bounce.number,
          .paths = bounce.paths,
          .hits = buffers_.hits.span(),
          .hit_instances = buffers_.hit_instances.span(),
          .next_paths = bounce_of(job, bounce.number + 1, bounce.capacity).paths,
          .shadows = bounce.shadows,
          .radiance = job.records.radiance,
          .shadow_solids = job.records.shadow_solids};
}

kernels::LayeredShader Wavefront::layered_shader(const Bounce& bounce) const {
  return {path_shader(bounce), bounce.job.records.interiors};
}

void Wavefront::shade_splats(const Bounce& bounce) const {
  const WaveJob& job = bounce.job;
  const World& world = job.setup.world;
  const WorkSize size = bounce.size(bounce.paths.count);
  const SplatQueue queue{buffers_.splats.rays.span(), buffers_.splats.hits.span(),
                         buffers_.splats.instances.span(), buffers_.splats.lights.span()};
  launch(device_, size,
         kernels::QueueSplatRays{world.scene, bounce.paths.rays, buffers_.hit_instances.span(), queue});
  RayBatch batch{size,
                 queue.rays.data(),
                 queue.hits.data(),
                 queue.instances.data(),
                 &bounce.counters->splat_cursor,
                 path_times(job)};
  batch.splats = SplatRule::SecondChance;
  const HitFilter filter = path_filter(bounce);
  job.setup.tracer.trace(device_, Query::Closest, batch, &filter);

  const bool has_shadows = !world.has.only_splats;
  launch(device_, size,
         kernels::ShadeSplats{layered_shader(bounce), queue, world.backdrop.is_apart, has_shadows});
  if (has_shadows) {
    // The shadows of splats on each other were captured with them.
    batch.splats = SplatRule::None;
    batch.cursor = &bounce.counters->splat_shadow_cursor;
    const HitFilter shadow_filter{world.scene, RayType::Diffuse};
    job.setup.tracer.trace(device_, Query::Any, batch, &shadow_filter);
  }
  launch(device_, size,
         kernels::AddSplatLight{world.scene, queue, has_shadows, job.records.radiance, bounce.paths.weights,
                                buffers_.hit_instances.span()});
}

void Wavefront::shade_paths(const Bounce& bounce) const {
  const WaveJob& job = bounce.job;
  gather_photons(bounce, [&] {
    launch(
        device_, bounce.size(bounce.paths.count),
        kernels::GatherAtSurfaces{{layered_shader(bounce), job.photon_map, job.tally, job.caustic_memory}});
  });
  const SceneFeatures& has = job.setup.world.has;
  const kernels::PlainShader shader{path_shader(bounce)};
  const bool moves = job.setup.world.scene.keys != nullptr;
  const IndexQueue layered{buffers_.chosen.span(), &bounce.counters->layered_hits};
  // The kernel for placed textures knows no motion.
  const IndexQueue placed =
      moves ? layered : IndexQueue{buffers_.placed_hits.span(), &bounce.counters->placed_hits};
  const WorkSize size = bounce.size(bounce.paths.count);
  const auto shade_still = [&]<class When>(When) {
    if (job.field.is_on())
      return launch(device_, size, kernels::ShadePaths<true, When>{shader, placed, layered, has.general});
    launch(device_, size, kernels::ShadePaths<false, When>{shader, placed, layered, has.general});
  };
  if (moves) {
    launch(device_, size, kernels::ShadePaths<true, Moving>{shader, placed, layered, has.general});
  } else {
    has.shapes ? shade_still(Static{}) : shade_still(StaticMeshes{});
    if (has.placed_textures && !has.general)
      launch(device_, bounce.size(placed.count), kernels::ShadePlacedPaths{shader, placed.indices});
  }
  launch(device_, bounce.size(layered.count),
         kernels::ShadeLayeredPaths{layered_shader(bounce), layered.indices});
}

/// Runs a stage that gathers them, if there are any.
void Wavefront::gather_photons(const Bounce& bounce, const std::function<void()>& enqueue) const {
  if (bounce.job.photon_map.photons.empty()) return;
  sort_light(bounce, GainedBy::Hit);
  enqueue();
  sort_light(bounce, GainedBy::Photons);
}

void Wavefront::sort_light(const Bounce& bounce, GainedBy source) const {
  const PathRecords& records = bounce.job.records;
  if (records.sorted.empty()) return;
  launch(device_, bounce.size(bounce.paths.count),
         kernels::SortLight{source, bounce.paths.tags, records.radiance, records.sorted});
}

void Wavefront::gather_direct_light(const Bounce& bounce) {
  const WaveJob& job = bounce.job;
  const World& world = job.setup.world;
  const PathSettings& settings = job.setup.settings;
  const uint32_t bounces_left = job.setup.bounce_limits().total - bounce.number;
  if (!world.backdrop.has_ground() && (bounces_left == 0 || !world.lights.can_sample())) return;

  const ShadowQueue& shadows = bounce.shadows;
  const WorkSize size = bounce.size(shadows.count);
  const float* times = buffers_.shadow_times.data();
  if (times)
    launch(device_, size,
           kernels::StampTimes<PendingLight>{job.wave, settings.seed, shadows.lights,
                                             buffers_.shadow_times.span()});
  const HitFilter filter{world.scene, RayType::Diffuse};
  RayBatch batch{
      size, shadows.rays.data(), nullptr, buffers_.occluders.data(), &bounce.counters->shadow_cursor, times};
  batch.splats = SplatRule::Chance;
  job.setup.tracer.trace(device_, Query::Any, batch, &filter);
  if (world.has.media) {
    launch(device_, size,
           kernels::DimShadowRays{world.media, world.scene, job.wave, settings.seed, bounce.number, shadows,
                                  times, buffers_.occluders.span(), job.records.shadow_solids});
  }

  const bool may_cross_panes = world.scene.panes.flags && bounces_left > 1;
  const PaneQueue at_panes{
      {buffers_.panes.rays.span(), buffers_.panes.lights.span(), &bounce.counters->pane_rays},
      buffers_.panes.interiors.span(),
      buffers_.panes.times.span()};
  launch(device_, size,
         kernels::AddDirectLight{shadows, times, buffers_.occluders.span(), job.records.radiance,
                                 may_cross_panes ? world.scene.panes : Panes{}, at_panes});
  if (may_cross_panes) cross_panes(bounce, at_panes, bounces_left - 1);
}

void Wavefront::cross_panes(const Bounce& bounce, const PaneQueue& queue, uint32_t most_panes) {
  const WaveJob& job = bounce.job;
  const WorkSize size = bounce.size(queue.shadows.count);
  const HitFilter filter{job.setup.world.scene, RayType::Diffuse};
  for (uint32_t round = 0; round <= most_panes; ++round) {
    const uint32_t slot = round % WavefrontBuffers::kPaneRoundsAtOnce;
    if (slot == 0) buffers_.panes.counters.fill_bytes(0);
    uint32_t* cursor = buffers_.panes.counters.data() + size_t{2} * slot;
    uint32_t* survivors = cursor + 1;
    RayBatch batch{size,   queue.shadows.rays.data(), buffers_.panes.hits.data(), buffers_.occluders.data(),
                   cursor, queue.times.data()};
    batch.splats = SplatRule::Chance;
    job.setup.tracer.trace(device_, Query::Closest, batch, &filter);
    launch(device_, size,
           kernels::CrossPanes{filter.scene, job.albedo_tables, round < most_panes, queue,
                               buffers_.panes.hits.span(), buffers_.occluders.span(), job.records.radiance,
                               survivors});
    const bool looks = !device_.is_cuda() || slot + 1 == WavefrontBuffers::kPaneRoundsAtOnce;
    if (looks && download_value(device_, survivors) == 0) return;
  }
}

}  // namespace glimmer
