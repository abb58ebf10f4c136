// The steps of a PathTracer that only a scene with media needs.
#include "glimmer/integrator/media/stages.h"
#include "glimmer/integrator/path_tracer.h"

namespace glimmer {

void PathTracer::scatter_in_media(const Job& job, uint32_t bounce) const {
  const kernels::PathShader shader = path_shader(job, bounce);
  const IndexQueue collided{buffers_.chosen.span(), &counters_.data()[bounce].collisions};
  launch(device_, WorkSize{job.paths, shader.paths.count},
         kernels::TrackPaths{shader, job.world.bvh, job.world.backdrop, interiors_.span(),
                             buffers_.hits.span(), collided});
  launch(device_, WorkSize{job.paths, collided.count},
         kernels::ScatterPaths{shader, collided.indices, buffers_.hit_instances.span()});
}

void PathTracer::dim_shadow_rays(const Job& job, uint32_t bounce) const {
  const ShadowQueue shadows = shadow_queue(bounce);
  launch(device_, WorkSize{job.paths, shadows.count},
         kernels::DimShadowRays{job.world.bvh, job.world.scene, job.settings.solid_panes, job.wave,
                                job.settings.seed, bounce, shadows, shadow_times_.data(),
                                buffers_.occluders.span(), shadow_solids_.span()});
}

}  // namespace glimmer
