#include "glimmer/integrator/ray_query.h"

#include "glimmer/integrator/media/record_volumes.h"

namespace glimmer {

RayQuery::RayQuery(Device device, std::span<const Ray> rays, std::span<const float> times)
    : device_(std::move(device)),
      rays_(device_, rays),
      times_(device_, times),
      hits_(device_, rays.size()),
      instances_(device_, rays.size()),
      cursor_(device_, 1) {}

void RayQuery::trace(const Tracer& tracer, Query query, const HitFilter* filter) {
  cursor_.fill_bytes(0);
  const WorkSize size{static_cast<uint32_t>(rays_.size())};
  tracer.trace(device_, query,
               {size, rays_.data(), hits_.data(), instances_.data(), cursor_.data(), times_.data(), false,
                varies_ties_, splats_},
               filter);
}

std::vector<RayHit> RayQuery::download(const SceneView& scene) const {
  const Buffer<RayHit> results(device_, rays_.size());
  const RayBatch batch{
      .rays = rays_.data(), .hits = hits_.data(), .instances = instances_.data(), .times = times_.data()};
  launch(device_, results.size(), kernels::DescribeHits{scene, batch, results.span()});
  return results.download();
}

void trace_arrays(const Device& device, const TracedScene& scene, Query query, const RayArrays& rays,
                  size_t first, uint32_t count, const HitArrays& hits) {
  const bool is_ready =
      rays.whole && scene.origin == DVec3(0.0) && reinterpret_cast<uintptr_t>(rays.whole) % alignof(Ray) == 0;
  const Buffer<Ray> packed(device, is_ready ? 0 : count);
  launch(device, packed.size(), kernels::PackRays{rays, first, scene.origin, packed.span()});
  const Buffer cursor = zeroed_buffer<uint32_t>(device, 1);
  RayBatch batch{.size = {count},
                 .rays = is_ready ? reinterpret_cast<const Ray*>(rays.whole) + first : packed.data(),
                 .cursor = cursor.data()};
  if (hits.t && !hits.normal) {  // A pass over the hits would add a tenth to the time.
    batch.columns = {hits.t + first, reinterpret_cast<uint32_t*>(hits.primitive) + first,
                     reinterpret_cast<uint32_t*>(hits.node) + first, scene.nodes.data()};
    return scene.tracer.trace(device, query, batch, nullptr);
  }
  const Buffer<Hit> found(device, query == Query::Closest ? count : 0);
  const Buffer<uint32_t> instances(device, count);
  batch.hits = found.data();
  batch.instances = instances.data();
  scene.tracer.trace(device, query, batch, nullptr);
  launch(device, count, kernels::ExportHits{batch, scene.nodes, hits, first});
  if (hits.normal)
    launch(device, count, kernels::ExportSurfaces{scene.view, batch, hits.uv + first, hits.normal + first});
}

VolumeAov measure_volumes(const Device& device, const World& world, const Ray& ray) {
  const Buffer<VolumeAov> result(device, 1);
  launch(device, result.size(), kernels::MeasureVolumes{world.media, world.scene, ray, result.data()});
  return download_value(device, result.data());
}

}  // namespace glimmer
