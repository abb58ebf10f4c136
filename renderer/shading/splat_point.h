#pragma once

#include "glimmer/geometry/hit.h"
#include "glimmer/math/ray.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// Where a ray has stopped in a splat.
class SplatPoint {
 public:
  GLIMMER_HD SplatPoint(const SceneView& scene, const Ray& ray, uint32_t instance, const Hit& hit,
                        Moment when)
      : placed_(scene.instance_at(instance, when)),
        geometry_(scene.geometries[placed_.geometry]),
        material_(scene.materials[scene.appearances[instance].material]),
        ray_(ray),
        splat_(hit.primitive) {}

  /// The light that was captured there, which the material's colour tints.
  GLIMMER_HD Vec3 radiance() const {
    return material_.base_color * geometry_.scan_colors.of_splat(splat_, normalize(local_direction()));
  }

  /// Where the ray is deepest in it.
  GLIMMER_HD Vec3 position() const {
    const Vec3 offset = placed_.point_to_local(ray_.origin) - geometry_.primitives.scan.points[splat_].center;
    return ray_.origin + max(gaussian().cross(offset, local_direction()).peak, ray_.t_min) * ray_.direction;
  }

  GLIMMER_HD Vec3 normal() const {
    return normalize_or(placed_.scaled_world_normal(gaussian().normal(local_direction())), {0, 1, 0});
  }

  /// Of the whole capture, in the world.
  GLIMMER_HD float capture_radius() const {
    return 0.5f * length(transform_magnitudes(placed_.to_world.linear, geometry_.scan_colors.core.size()));
  }

 private:
  GLIMMER_HD const Gaussian& gaussian() const { return geometry_.primitives.scan.gaussians[splat_]; }
  GLIMMER_HD Vec3 local_direction() const { return placed_.to_local * ray_.direction; }

  Instance placed_;
  const GeometryView& geometry_;
  const MaterialParameters& material_;
  Ray ray_;
  uint32_t splat_;
};

}  // namespace glimmer
