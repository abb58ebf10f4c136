#include "glimmer/integrator/ray_query.h"

#include "glimmer/accel/trace/trace.h"
#include "glimmer/accel/trace/trace_filtered.h"
#include "glimmer/integrator/hit_filter.h"

namespace glimmer {

RayQuery::RayQuery(Device device, std::span<const Ray> rays, std::span<const float> times)
    : device_(std::move(device)),
      rays_(device_, rays),
      times_(device_, times),
      hits_(device_, rays.size()),
      instances_(device_, rays.size()),
      cursor_(device_, 1) {}

void RayQuery::trace_opaque(const BvhView& bvh, Query query) { trace(device_, bvh, query, fresh_batch()); }

void RayQuery::trace_visible(const BvhView& bvh, const SceneView& scene) {
  trace_filtered(device_, bvh, Query::Closest, fresh_batch(), HitFilter{scene, RayType::Camera});
}

std::vector<RayHit> RayQuery::download(const SceneView& scene) const {
  const Buffer<RayHit> results(device_, rays_.size());
  const RayBatch batch{
      .rays = rays_.data(), .hits = hits_.data(), .instances = instances_.data(), .times = times_.data()};
  launch(device_, results.size(), kernels::DescribeHits{scene, batch, results.span()});
  return results.download();
}

RayBatch RayQuery::fresh_batch() {
  cursor_.fill_bytes(0);
  return {{static_cast<uint32_t>(rays_.size())},
          rays_.data(),
          hits_.data(),
          instances_.data(),
          cursor_.data(),
          times_.data()};
}

}  // namespace glimmer
