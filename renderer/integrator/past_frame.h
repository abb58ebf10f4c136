#pragma once

#include "glimmer/shading/surface_point.h"

namespace glimmer {

/// How the scene differs from that of the frame before, as far as motion vectors need to know.
struct PastFrame {
  const Instance* instances = nullptr;  ///< Null if none has moved.
  const Vec3* const* positions =
      nullptr;                      ///< By geometry. It, or any entry, is null if that has kept its shape.
  const uint8_t* edited = nullptr;  ///< By instance: whether its material has changed. It may be null.
  bool has_other_environment = false;

  /// `instance` is kNone for the environment.
  GLIMMER_HD bool is_edited(uint32_t instance) const {
    return instance == kNone ? has_other_environment : edited && edited[instance] != 0;
  }

  /// What must be added to a point and to its normal to give those that it had.
  struct Motion {
    Vec3 travel{0.0f};
    Vec3 turn{0.0f};
  };

  /// Both frames are taken as their shutters open. What has not moved has no motion at all, rounding
  /// included.
  GLIMMER_HD Motion motion(const SceneView& scene, uint32_t instance, const SurfacePoint& point,
                           Vec3 local_normal) const {
    if (!instances) return {};
    const Instance& now = scene.instances[instance];
    const Instance& then = instances[instance];
    const Vec3 here = point.local_position();
    const Vec3* vertices = positions ? positions[now.geometry] : nullptr;
    const Vec3 there = vertices ? point.local_position(vertices) : here;
    if (then.to_world.linear == now.to_world.linear && !vertices)
      return {then.to_world.translation - now.to_world.translation};
    const Vec3 normal = normalize_or(now.scaled_world_normal(local_normal), Vec3(0.0f));
    return {transform_point(then.to_world, there) - transform_point(now.to_world, here),
            normalize_or(then.scaled_world_normal(local_normal), normal) - normal};
  }
};

}  // namespace glimmer
