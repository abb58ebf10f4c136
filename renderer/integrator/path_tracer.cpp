#include "glimmer/integrator/path_tracer.h"

#include "glimmer/accel/trace/trace.h"
#include "glimmer/accel/trace/trace_filtered.h"
#include "glimmer/integrator/stages/add_direct_light.h"
#include "glimmer/integrator/stages/finish_paths.h"
#include "glimmer/integrator/stages/shade_layered_paths.h"
#include "glimmer/integrator/stages/shade_paths.h"
#include "glimmer/integrator/stages/start_paths.h"
#include "glimmer/shading/alpha_filter.h"

namespace glimmer {

PathTracer::PathTracer(Device device) : device_(std::move(device)), albedo_tables_(device_, 1) {
  albedo_tables_.set(0, albedo_tables());
}

WaveResult PathTracer::render(const World& world, const CameraRays& camera, const PathSettings& settings,
                              const Wave& wave, const Film& film) {
  reserve(wave.path_count());
  counters_ = zeroed_buffer<BounceCounters>(device_, settings.max_depth + 2);
  nonfinite_count_ = zeroed_buffer<uint32_t>(device_, 1);

  launch(device_, wave.path_count(),
         kernels::StartPaths{wave, settings, camera, path_queue(0), buffers_.radiance.span()});
  for (uint32_t bounce = 0; bounce <= settings.max_depth && !all_paths_ended(bounce); ++bounce) {
    run_bounce(world, settings, wave, bounce);
  }
  launch(device_, wave.pixel_count,
         kernels::FinishPaths{wave, buffers_.radiance.span(), film.pixels.span(), nonfinite_count_.data()});

  WaveResult result{.nonfinite_samples = download_value(device_, nonfinite_count_.data())};
  for (const BounceCounters& counters : counters_.download())
    result.rays += counters.paths + counters.shadow_rays;
  return result;
}

void PathTracer::reserve(size_t path_count) {
  if (buffers_.radiance.size() >= path_count) return;
  buffers_ = {};
  const size_t n = path_count;
  const auto path_buffers = [&] { return PathBuffers{{device_, n}, {device_, n}, {device_, n}}; };
  buffers_ = {{path_buffers(), path_buffers()},
              {device_, n},
              {device_, n},
              {device_, n},
              {device_, n},
              {device_, n},
              {device_, n},
              {device_, n}};
}

PathQueue PathTracer::path_queue(uint32_t bounce) const {
  const PathBuffers& paths = buffers_.paths[bounce % 2];
  return {paths.rays.span(), paths.weights.span(), paths.tags.span(), &counters_.data()[bounce].paths};
}

void PathTracer::run_bounce(const World& world, const PathSettings& settings, const Wave& wave,
                            uint32_t bounce) {
  BounceCounters* counters = counters_.data() + bounce;
  const PathQueue paths = path_queue(bounce);
  const ShadowQueue shadows{buffers_.shadow_rays.span(), buffers_.pending_lights.span(),
                            &counters->shadow_rays};
  const std::span<uint32_t> instances = buffers_.hit_instances.span();

  const WorkSize path_count{wave.path_count(), paths.count};
  trace_rays(world, Query::Closest,
             {path_count, paths.rays.data(), buffers_.hits.data(), instances.data(), &counters->path_cursor});
  const kernels::PathShader shader{world.scene,
                                   world.lights,
                                   albedo_tables_.data(),
                                   wave,
                                   settings,
                                   bounce,
                                   paths,
                                   buffers_.hits.span(),
                                   instances,
                                   path_queue(bounce + 1),
                                   shadows,
                                   buffers_.radiance.span()};
  const IndexQueue layered{buffers_.layered_hits.span(), &counters->layered_hits};
  launch(device_, path_count, kernels::ShadePaths{shader, layered});
  launch(device_, WorkSize{wave.path_count(), layered.count},
         kernels::ShadeLayeredPaths{shader, layered.indices, buffers_.interiors.span()});
  if (bounce == settings.max_depth || !world.lights.can_sample()) return;

  const WorkSize shadow_count{wave.path_count(), shadows.count};
  trace_rays(world, Query::Any,
             {shadow_count, shadows.rays.data(), nullptr, instances.data(), &counters->shadow_cursor});
  launch(device_, shadow_count, kernels::AddDirectLight{shadows.lights, instances, buffers_.radiance.span()});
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
