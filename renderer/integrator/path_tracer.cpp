#include "glimmer/integrator/path_tracer.h"

#include "glimmer/accel/trace/trace.h"
#include "glimmer/accel/trace/trace_filtered.h"
#include "glimmer/integrator/resize_buffer.h"
#include "glimmer/integrator/stages/add_direct_light.h"
#include "glimmer/integrator/stages/cross_panes.h"
#include "glimmer/integrator/stages/finish_paths.h"
#include "glimmer/integrator/stages/meet_backdrop.h"
#include "glimmer/integrator/stages/shade_layered_paths.h"
#include "glimmer/integrator/stages/shade_paths.h"
#include "glimmer/integrator/stages/stamp_times.h"
#include "glimmer/integrator/stages/start_paths.h"
#include "glimmer/shading/alpha_filter.h"

namespace glimmer {

PathTracer::PathTracer(Device device) : device_(std::move(device)), albedo_tables_(device_, 1) {
  albedo_tables_.set(0, albedo_tables());
}

WaveResult PathTracer::render(const World& world, const CameraRays& camera, const PathSettings& settings,
                              const Wave& wave, const Film& film) {
  const uint32_t count = wave.path_count();
  reserve(count, world.backdrop.is_apart);
  resize_buffer(times_, device_, world.scene.keys ? buffers_.hits.size() : 0);
  resize_buffer(shadow_solids_, device_, world.has_media ? buffers_.hits.size() : 0);
  counters_ = zeroed_buffer<BounceCounters>(device_, settings.max_depth + 2);
  nonfinite_count_ = zeroed_buffer<uint32_t>(device_, 1);

  launch(device_, count, kernels::StartPaths{wave, settings, camera, path_queue(0), radiance_.span()});
  const Job job{world, settings, wave};
  for (uint32_t bounce = 0; bounce <= settings.max_depth && !all_paths_ended(bounce); ++bounce) {
    extend_paths(job, bounce);
    shade_paths(job, bounce);
    gather_direct_light(job, bounce);
  }
  launch(device_, wave.pixel_count,
         kernels::FinishPaths{wave, radiance_.span(), film.pixels.span(), nonfinite_count_.data()});
  if (world.backdrop.is_apart) {
    launch(device_, wave.pixel_count,
           kernels::FinishBackdrop{wave, backdrop_samples_.span(), radiance_.span().subspan(count),
                                   film.backdrop.span()});
  }

  WaveResult result{.nonfinite_samples = download_value(device_, nonfinite_count_.data())};
  for (const BounceCounters& counters : counters_.download())
    result.rays += counters.paths + counters.shadow_rays;
  return result;
}

void PathTracer::reserve(size_t path_count, bool with_backdrop) {
  const size_t n = std::max(path_count, buffers_.hits.size());
  if (buffers_.hits.size() < n) {
    buffers_ = {};
    const auto path_buffers = [&] { return PathBuffers{{device_, n}, {device_, n}, {device_, n}}; };
    buffers_ = {{path_buffers(), path_buffers()},
                {device_, n},
                {device_, n},
                {device_, n},
                {device_, n},
                {device_, n},
                {device_, n}};
  }
  resize_buffer(radiance_, device_, with_backdrop ? 2 * n : n);
  resize_buffer(backdrop_samples_, device_, with_backdrop ? n : 0);
  if (!with_backdrop) return;
  radiance_.fill_bytes(0);
  backdrop_samples_.fill_bytes(0);
}

PathQueue PathTracer::path_queue(uint32_t bounce) const {
  const PathBuffers& paths = buffers_.paths[bounce % 2];
  return {paths.rays.span(), paths.weights.span(), paths.tags.span(), &counters_.data()[bounce].paths};
}

ShadowQueue PathTracer::shadow_queue(uint32_t bounce) const {
  return {buffers_.shadow_rays.span(), buffers_.pending_lights.span(), &counters_.data()[bounce].shadow_rays};
}

template <class Entry>
const float* PathTracer::stamp_times(const Job& job, WorkSize count, std::span<Entry> entries) const {
  if (!times_.empty())
    launch(device_, count, kernels::StampTimes<Entry>{job.wave, job.settings.seed, entries, times_.span()});
  return times_.data();
}

void PathTracer::extend_paths(const Job& job, uint32_t bounce) const {
  const PathQueue paths = path_queue(bounce);
  const WorkSize count{job.wave.path_count(), paths.count};
  trace_rays(job.world, Query::Closest,
             {count, paths.rays.data(), buffers_.hits.data(), buffers_.hit_instances.data(),
              &counters_.data()[bounce].path_cursor, stamp_times(job, count, paths.tags)});
  if (job.world.has_media) scatter_in_media(job, bounce);
  if (!job.world.backdrop.is_apart) return;
  launch(
      device_, count,
      kernels::MeetBackdrop{job.world, job.wave, job.settings.seed, bounce, paths, buffers_.hits.span(),
                            buffers_.hit_instances.span(), shadow_queue(bounce), backdrop_samples_.span()});
}

kernels::PathShader PathTracer::path_shader(const Job& job, uint32_t bounce) const {
  return {job.world.scene,
          job.world.lights,
          albedo_tables_.data(),
          job.wave,
          job.settings,
          bounce,
          path_queue(bounce),
          buffers_.hits.span(),
          buffers_.hit_instances.span(),
          path_queue(bounce + 1),
          shadow_queue(bounce),
          radiance_.span(),
          shadow_solids_.span()};
}

void PathTracer::shade_paths(const Job& job, uint32_t bounce) const {
  const kernels::PathShader shader = path_shader(job, bounce);
  const IndexQueue layered{buffers_.chosen.span(), &counters_.data()[bounce].layered_hits};
  launch(device_, WorkSize{job.wave.path_count(), shader.paths.count},
         kernels::ShadePaths{shader, layered, job.world.is_general()});
  launch(device_, WorkSize{job.wave.path_count(), layered.count},
         kernels::ShadeLayeredPaths{shader, layered.indices, buffers_.interiors.span()});
}

void PathTracer::gather_direct_light(const Job& job, uint32_t bounce) const {
  const auto& [world, settings, wave] = job;
  const uint32_t bounces_left = settings.max_depth - bounce;
  if (!world.backdrop.has_ground() && (bounces_left == 0 || !world.lights.can_sample())) return;

  BounceCounters* counters = counters_.data() + bounce;
  const ShadowQueue shadows = shadow_queue(bounce);
  const WorkSize count{wave.path_count(), shadows.count};
  trace_rays(world, Query::Any,
             {count, shadows.rays.data(), nullptr, buffers_.hit_instances.data(), &counters->shadow_cursor,
              stamp_times(job, count, shadows.lights)});
  if (world.has_media) dim_shadow_rays(job, bounce);

  const bool may_cross_panes = world.has_panes && bounces_left > 1;
  const IndexQueue at_panes{buffers_.chosen.span(), &counters->pane_hits};
  launch(device_, count,
         kernels::AddDirectLight{shadows.lights, buffers_.hit_instances.span(), radiance_.span(), world.scene,
                                 may_cross_panes, settings.solid_panes, at_panes});
  if (!may_cross_panes) return;
  launch(device_, WorkSize{wave.path_count(), at_panes.count},
         kernels::CrossPanes{world.bvh, world.scene, albedo_tables_.data(), settings.solid_panes,
                             bounces_left - 1, at_panes.indices, shadows, times_.data(), radiance_.span()});
}

void PathTracer::trace_rays(const World& world, Query query, const RayBatch& batch) const {
  if (world.bvh.has_filtered) {
    trace_filtered(device_, world.bvh, query, batch, AlphaFilter{world.scene});
  } else {
    trace(device_, world.bvh, query, batch);
  }
}

/// Asking stalls a GPU, so it is done only now and then, on paths that are allowed to be very long.
bool PathTracer::all_paths_ended(uint32_t bounce) const {
  constexpr uint32_t kBouncesBetweenLooks = 12;
  if (bounce == 0 || bounce % kBouncesBetweenLooks != 0) return false;
  return download_value(device_, path_queue(bounce).count) == 0;
}

}  // namespace glimmer
