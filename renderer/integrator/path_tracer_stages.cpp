// The part of PathTracer that launches the stages of one bounce.
#include "glimmer/accel/trace/trace.h"
#include "glimmer/accel/trace/trace_filtered.h"
#include "glimmer/device/algorithms.h"
#include "glimmer/integrator/hit_filter.h"
#include "glimmer/integrator/path_tracer.h"
#include "glimmer/integrator/stages/add_direct_light.h"
#include "glimmer/integrator/stages/cross_panes.h"
#include "glimmer/integrator/stages/meet_backdrop.h"
#include "glimmer/integrator/stages/shade_layered_paths.h"
#include "glimmer/integrator/stages/shade_paths.h"
#include "glimmer/integrator/stages/stamp_times.h"

namespace glimmer {
namespace {

void trace_rays(const Device& device, const World& world, Query query, const RayBatch& batch,
                const PathTag* tags, bool has_camera_rays) {
  // Only the camera's rays pass through the backs of single-sided surfaces.
  if (world.bvh.filtering == Filtering::All || (world.bvh.filtering == Filtering::Backs && has_camera_rays)) {
    trace_filtered(device, world.bvh, query, batch, HitFilter{world.scene, RayType::Diffuse, tags});
  } else {
    trace(device, world.bvh, query, batch);
  }
}

template <class Entry>
const float* stamp_times(const Device& device, WorkSize count, const kernels::StampTimes<Entry>& stamp) {
  if (!stamp.times.empty()) launch(device, count, stamp);
  return stamp.times.data();
}

}  // namespace

void PathTracer::trace_paths(const Job& job, uint32_t bounce) const {
  const PathQueue paths = path_queue(bounce);
  const WorkSize count{job.paths, paths.count};
  order_after(ahead_, device_);
  const float* times =
      stamp_times<PathTag>(ahead_, count, {job.wave, job.settings.seed, paths.tags, path_times_.span()});
  trace_rays(ahead_, job.world, Query::Closest,
             {count, paths.rays.data(), buffers_.hits.data(), buffers_.hit_instances.data(),
              &counters_.data()[bounce].path_cursor, times},
             paths.tags.data(), bounce == 0 || job.world.has_clear_surfaces);
}

/// Takes out the paths that meet a medium or the backdrop before their hit.
void PathTracer::intercept_paths(const Job& job, uint32_t bounce) const {
  const PathQueue paths = path_queue(bounce);
  const WorkSize count{job.paths, paths.count};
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
          job.limits,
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
  launch(device_, WorkSize{job.paths, shader.paths.count},
         kernels::ShadePaths{shader, layered, job.world.is_general()});
  launch(device_, WorkSize{job.paths, layered.count},
         kernels::ShadeLayeredPaths{shader, layered.indices, interiors_.span()});
}

void PathTracer::gather_direct_light(const Job& job, uint32_t bounce) const {
  const auto& [world, settings, limits, wave, stop, paths] = job;
  const uint32_t bounces_left = limits.total - bounce;
  if (!world.backdrop.has_ground() && (bounces_left == 0 || !world.lights.can_sample())) return;

  BounceCounters* counters = counters_.data() + bounce;
  const ShadowQueue shadows = shadow_queue(bounce);
  const WorkSize count{job.paths, shadows.count};
  const float* times =
      stamp_times<PendingLight>(device_, count, {wave, settings.seed, shadows.lights, shadow_times_.span()});
  trace_rays(
      device_, world, Query::Any,
      {count, shadows.rays.data(), nullptr, buffers_.occluders.data(), &counters->shadow_cursor, times},
      nullptr, false);
  if (world.has_media) dim_shadow_rays(job, bounce);

  const bool may_cross_panes = world.has_panes && bounces_left > 1;
  const IndexQueue at_panes{buffers_.chosen.span(), &counters->pane_hits};
  launch(device_, count,
         kernels::AddDirectLight{shadows.lights, buffers_.occluders.span(), radiance_.span(), world.scene,
                                 may_cross_panes, settings.solid_panes, at_panes});
  if (!may_cross_panes) return;
  launch(device_, WorkSize{job.paths, at_panes.count},
         kernels::CrossPanes{world.bvh, world.scene, albedo_tables_.data(), settings.solid_panes,
                             bounces_left - 1, at_panes.indices, shadows, times, radiance_.span()});
}

}  // namespace glimmer
