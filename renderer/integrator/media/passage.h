// The media along a stretch of a ray that meets no surface. Where several overlap, their extinctions add, so
// each can be crossed on its own. Nothing is remembered from one stretch to the next, so a path may begin
// anywhere, and rounding at one boundary cannot mislead it at the next.
#pragma once

#include "glimmer/accel/bvh/trace/find_media.h"
#include "glimmer/accel/bvh/trace/trace_alone.h"
#include "glimmer/shading/media/grid_walk.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// A `Tracker` is told of each medium in turn:
///   float end() const;  // Nothing beyond this distance matters to it any more.
///   void begin(uint32_t instance);  // kNone for the solid.
///   void cross(const MaterialParameters&, float from, float to);  // An even medium; perhaps several times.
///   void cross(GridWalk&);
struct Passage {
  const MediaView& media;
  const SceneView& scene;
  Ray ray;  ///< Its direction has unit length.
  Moment moment;
  uint32_t solid = kNone;  ///< The material of the solid that it runs in, which displaces fog but not grids.

  template <class Tracker>
  GLIMMER_HD void track(Tracker& tracker) const {
    // A ray that leaves the scene was in no closed solid.
    if (solid != kNone && scene.materials[solid].has_medium() && is_finite(ray.t_max)) {
      tracker.begin(kNone);
      tracker.cross(scene.materials[solid], ray.t_min, ray.t_max);
    }
    if (media.empty() || !is_finite(ray.origin + ray.direction)) return;
    for (uint32_t first = 0; first != kNone && tracker.end() > ray.t_min;) {
      const Ray rest{ray.origin, ray.t_min, ray.direction, tracker.end()};
      const FoundMedium found = find_medium(media, rest, first);
      if (found.instance != kNone) track_instance(found, rest, tracker);
      first = found.is_last ? kNone : found.instance + 1;
    }
  }

 private:
  template <class Tracker>
  GLIMMER_HD void track_instance(const FoundMedium& found, const Ray& rest, Tracker& tracker) const {
    const MaterialParameters& material = scene.materials[scene.appearances[found.instance].material];
    const Instance instance = scene.instance_at(found.instance, moment);
    if (extinction(material) == Vec3(0.0f) || !is_finite(instance.to_local)) return;
    const GeometryView& geometry = scene.geometries[instance.geometry];
    tracker.begin(found.instance);
    if (geometry.grid) {
      GridWalk walk(GridMedium(*geometry.grid, material), instance, rest);
      tracker.cross(walk);
    } else if (solid == kNone) {
      const Ray local{instance.point_to_local(ray.origin), ray.t_min, instance.to_local * ray.direction};
      track_fog(found.tree, geometry.primitives, material, local, tracker);
    }
  }

  /// A stretch lies inside a closed surface if it next meets that surface from behind.
  template <class Tracker>
  GLIMMER_HD static void track_fog(TreeView tree, const PrimitiveSet& surface,
                                   const MaterialParameters& material, Ray local, Tracker& tracker) {
    const BvhView alone{.variant = TraceVariant::Primitives, .root = tree, .bounds = root_bounds(tree)};
    while (local.t_min < tracker.end()) {
      const LoneHit found = trace_alone<TraceVariant::Primitives>(alone, local, {}, NoFilter{});
      if (found.instance == kNone) return;
      if (is_from_behind(surface, local, found.hit))
        tracker.cross(material, local.t_min, min(found.hit.t, tracker.end()));
      local.t_min = max(found.hit.t * (1.0f + 4.0f * kRoundoff), 1e-30f);
    }
  }

  /// Loosely: all that the root's planes can span.
  GLIMMER_HD static Bounds root_bounds(TreeView tree) {
    return {tree.nodes->origin, tree.nodes->origin + 512.0f * tree.nodes->cell()};
  }

  GLIMMER_HD static bool is_from_behind(const PrimitiveSet& surface, const Ray& local, const Hit& hit) {
    const Vec3 normal = surface.shapes.empty()
                            ? surface.triangle(hit.primitive).scaled_normal()
                            : visit_shape(surface.shapes[hit.primitive], [&](const auto& shape) {
                                return shape.normal(local.origin + hit.t * local.direction);
                              });
    return dot(normal, local.direction) > 0.0f;
  }
};

}  // namespace glimmer
