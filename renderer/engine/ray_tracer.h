#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "glimmer/device/device.h"
#include "glimmer/math/ray_arrays.h"
#include "glimmer/math/ray_hit.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

class DeviceScene;

/// Beyond this, refining the trees is taken to be worth its time.
inline constexpr size_t kManyRaysForEachPrimitiveOnCpu = 100;

/// Answers batches of rays, with the trees and the kernel that the renderer uses. All geometry is opaque.
///
///   RayTracer tracer(device, scene);
///   std::vector<RayHit> hits = tracer.trace(rays, Query::Closest);
class RayTracer {
 public:
  /// Builds the fast trees.
  RayTracer(const Device& device, const Scene& scene);
  ~RayTracer();

  /// Redoes only what differs from the last scene. If it throws, this object must be discarded.
  void set_scene(const Scene& scene);

  /// Builds the trees that the renderer changes to in the background. Worth it for many millions of rays; the
  /// closest hits stay the same.
  void refine();

  /// One answer for each ray. A ray misses if its origin or direction is not finite, if it has no direction,
  /// or if its range is empty or NaN. A negative t_min counts as 0. `times` is empty or has one for each ray,
  /// from 0 as the shutter opens to 1 as it closes; others count as the nearer of these, and NaN as 0.
  std::vector<RayHit> trace(std::span<const Ray> rays, Query query, std::span<const float> times = {});

  /// The same for arrays on the device, as the shutter opens. It calls `poll` between batches, and waits for
  /// them. Once enough have come, the trees are refined in the background.
  void trace(const RayArrays& rays, Query query, const HitArrays& hits, const std::function<void()>& poll);

  /// The median rate of the trace kernel alone, over warm launches, in millions of rays a second.
  double measure(std::span<const Ray> rays, Query query, uint32_t launches,
                 std::span<const float> times = {});

  uint32_t node_of(uint32_t instance) const;

  /// Spent on the first scene's trees, and in refine().
  double build_ms() const { return build_ms_; }
  /// Of the trees' nodes and leaves.
  size_t tree_bytes() const;

 private:
  Device device_;
  std::unique_ptr<DeviceScene> scene_;
  double build_ms_ = 0.0;
  size_t rays_traced_ = 0;  ///< Of arrays, since a tree was last built.
};

}  // namespace glimmer
