// The tracing stage on its own, for rays that are not part of a path.
#pragma once

#include "glimmer/accel/tracer.h"
#include "glimmer/device/buffer.h"
#include "glimmer/integrator/media/volume_aov.h"
#include "glimmer/integrator/world.h"
#include "glimmer/math/ray_hit.h"
#include "glimmer/shading/splat_point.h"
#include "glimmer/shading/surface_point.h"

namespace glimmer {

/// Rays in device memory, with room for their hits.
class RayQuery {
 public:
  /// `times` has one for each ray, or is empty.
  RayQuery(Device device, std::span<const Ray> rays, std::span<const float> times = {});

  /// Queues the trace. Without a filter, all geometry is opaque.
  void trace(const Tracer& tracer, Query query, const HitFilter* filter = nullptr);

  /// Sets RayBatch::varies_ties from now on.
  void vary_ties() { varies_ties_ = true; }

  void set_splat_rule(SplatRule rule) { splats_ = rule; }

  /// The hits of the last trace.
  std::vector<RayHit> download(const SceneView& scene) const;

 private:
  Device device_;
  Buffer<Ray> rays_;
  Buffer<float> times_;
  Buffer<Hit> hits_;
  Buffer<uint32_t> instances_;
  Buffer<uint32_t> cursor_;
  bool varies_ties_ = false;
  SplatRule splats_ = SplatRule::Solid;
};

/// What a ray sees of the media along it. Its direction must have unit length.
VolumeAov measure_volumes(const Device& device, const World& world, const Ray& ray);

namespace kernels {

/// Turns the hits of a trace into the records that callers get.
struct DescribeHits {
  SceneView scene;
  RayBatch batch;
  std::span<RayHit> results;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t instance = batch.instances[index];
    if (instance == kNone) {
      results[index] = {};
      return;
    }
    const Hit hit = batch.hits[index];
    const Moment when = moment_at(batch.times, index);
    const Instance placed = scene.instance_at(instance, when);
    const SurfacePoint point = SurfacePoint::at_hit(scene, batch.rays[index], instance, placed, hit);
    const Vec2 uv = point.is_shape() ? point.uv(0) : hit.weights;
    results[index] = {hit.t,
                      uv.x,
                      uv.y,
                      scene.holds_splats(instance)
                          ? SplatPoint(scene, batch.rays[index], instance, hit, when).normal()
                          : point.geometry().normal,
                      static_cast<int32_t>(instance),
                      static_cast<int32_t>(hit.primitive)};
  }
};

}  // namespace kernels
}  // namespace glimmer
