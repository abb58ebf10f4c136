// The tracing stage on its own, for rays that are not part of a path.
#pragma once

#include "glimmer/accel/tracer.h"
#include "glimmer/device/buffer.h"
#include "glimmer/integrator/media/volume_aov.h"
#include "glimmer/integrator/world.h"
#include "glimmer/math/ray_arrays.h"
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

/// A scene for rays that are not part of a path.
struct TracedScene {
  const Tracer& tracer;
  SceneView view;
  DVec3 origin;
  std::span<const uint32_t> nodes;  ///< By instance, on the device.
};

/// Queues the trace of `count` of the rays, from `first` on. All geometry is opaque.
void trace_arrays(const Device& device, const TracedScene& scene, Query query, const RayArrays& rays,
                  size_t first, uint32_t count, const HitArrays& hits);

/// What a ray sees of the media along it. Its direction must have unit length.
VolumeAov measure_volumes(const Device& device, const World& world, const Ray& ray);

namespace kernels {

GLIMMER_HD RayHit describe_hit(const SceneView& scene, const RayBatch& batch, uint32_t index) {
  const uint32_t instance = batch.instances[index];
  if (instance == kNone) return {};
  const Hit hit = batch.hits[index];
  const Moment when = moment_at(batch.times, index);
  const Instance placed = scene.instance_at(instance, when);
  const SurfacePoint point = SurfacePoint::at_hit(scene, batch.rays[index], instance, placed, hit);
  const Vec2 uv = point.is_shape() ? point.uv(0) : hit.weights;
  const Vec3 normal = scene.holds_splats(instance)
                          ? SplatPoint(scene, batch.rays[index], instance, hit, when).normal()
                          : point.geometry().normal;
  return {hit.t, uv.x, uv.y, normal, static_cast<int32_t>(instance), static_cast<int32_t>(hit.primitive)};
}

/// Turns the hits of a trace into the records that callers get.
struct DescribeHits {
  SceneView scene;
  RayBatch batch;
  std::span<RayHit> results;

  GLIMMER_HD void operator()(uint32_t index) const { results[index] = describe_hit(scene, batch, index); }
};

struct PackRays {
  RayArrays arrays;
  size_t first;
  DVec3 scene_origin;
  std::span<Ray> rays;

  template <class Number>
  GLIMMER_HD static DVec3 triple(const Number* row) {
    return {row[0], row[1], row[2]};
  }

  GLIMMER_HD void operator()(uint32_t index) const {
    const size_t row = first + index;
    if (arrays.whole) {
      const float* numbers = arrays.whole + 8 * row;
      rays[index] = {Vec3(triple(numbers) - scene_origin), numbers[3], Vec3(triple(numbers + 4)), numbers[7]};
      return;
    }
    const DVec3 origin =
        arrays.precise_origins.first ? triple(arrays.precise_origins[row]) : triple(arrays.origins[row]);
    rays[index] = {Vec3(origin - scene_origin), arrays.t_min, Vec3(triple(arrays.directions[row])),
                   arrays.t_max};
  }
};

/// Writes all that needs no look at the geometry.
struct ExportHits {
  RayBatch batch;
  std::span<const uint32_t> nodes;
  HitArrays arrays;
  size_t first;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t instance = batch.instances[index];
    const bool is_hit = instance != kNone;
    const Hit hit = is_hit && batch.hits ? batch.hits[index] : Hit{};
    if (arrays.t) arrays.t[first + index] = hit.t;
    if (arrays.node) arrays.node[first + index] = is_hit ? static_cast<int32_t>(nodes[instance]) : -1;
    if (arrays.primitive) arrays.primitive[first + index] = static_cast<int32_t>(hit.primitive);
    if (arrays.is_hit) arrays.is_hit[first + index] = is_hit;
  }
};

struct ExportSurfaces {
  SceneView scene;
  RayBatch batch;
  Vec2* uv;
  Vec3* normal;

  GLIMMER_HD void operator()(uint32_t index) const {
    const RayHit hit = describe_hit(scene, batch, index);
    uv[index] = {hit.u, hit.v};
    normal[index] = hit.normal;
  }
};

}  // namespace kernels
}  // namespace glimmer
