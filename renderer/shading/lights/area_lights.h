#pragma once

#include "glimmer/shading/lights/light_sample.h"
#include "glimmer/shading/lights/spherical_triangle.h"
#include "glimmer/shading/surface_material.h"

namespace glimmer {

/// Points on one emissive primitive. A triangle that looms large is sampled by solid angle, and others by
/// area.
struct AreaLights {
  std::span<const GeometryView> geometries;

  template <class When>
  GLIMMER_HD LightSample sample(const SceneView& scene, When when, uint32_t instance, uint32_t primitive,
                                Vec3 viewer, Vec2 u) const {
    const Instance& placed = scene.instance_at(instance, when);
    const Spot spot = place_point(placed, when, primitive, viewer, u);
    SurfacePoint point(scene, instance, placed, primitive, spot.weights, spot.local_position, when);
    // A scene whose lamps have placed textures is a general one, which only the layered kernel shades.
    if constexpr (!std::is_same_v<When, Moment>) point.assume_plain_textures();
    const SurfaceGeometry geometry = point.geometry();
    const Vec3 to_light = geometry.position - viewer;
    const Vec3 direction = normalize_or(to_light, Vec3(0.0f));
    const SurfaceMaterial material(scene, point);

    // Where a shadow ray ends is known less well the further it has come.
    const float allowance = geometry.clearance + 16.0f * kRoundoff * max_component(magnitudes(to_light));
    return {.radiance = material.emission(geometry.is_front_to(direction)) * material.coverage(),
            .pdf = spot.solid_angle > 0.0f ? 1.0f / spot.solid_angle : pdf_from_area(point, geometry, viewer),
            .direction = direction,
            .is_distant = false,
            .shadow_end = geometry.position + allowance * facing(geometry.normal, -direction),
            .instance = instance};
  }

  /// The density, by solid angle at `viewer`, with which sample() gives this point of its primitive.
  GLIMMER_HD float pdf(const SurfacePoint& point, const SurfaceGeometry& geometry, Vec3 viewer) const {
    if (!point.is_shape()) {
      const SphericalTriangle outline = outline_of(point.instance(), point.primitive(), viewer);
      if (outline.is_worth_sampling()) return 1.0f / outline.solid_angle();
    }
    return pdf_from_area(point, geometry, viewer);
  }

 private:
  /// A point of a primitive, as SurfacePoint takes it.
  struct Spot {
    Vec2 weights{0.0f};
    Vec3 local_position{0.0f};
    float solid_angle = 0.0f;  ///< Zero unless the point is uniform over it.
  };

  GLIMMER_HD SphericalTriangle outline_of(const Instance& instance, uint32_t primitive, Vec3 viewer) const {
    const Triangle local = geometries[instance.geometry].primitives.triangle(primitive);
    return {transform_triangle(instance.to_world, local), viewer};
  }

  template <class When>
  GLIMMER_HD Spot place_point(const Instance& instance, When when, uint32_t primitive, Vec3 viewer,
                              Vec2 u) const {
    if (const VoxelTreeView* voxels = geometries[instance.geometry].voxels(when))
      return {.local_position = VoxelSurface(*voxels, primitive).sample(u)};
    const GeometryView& geometry = geometries[instance.geometry];
    if (geometry.is_scan(when) || geometry.is_shapes(when)) {
      const Shape chosen = geometry.is_scan(when) ? geometry.primitives.shape(primitive)
                                                  : geometry.primitives.shapes[primitive];
      return {.local_position = visit_shape(chosen, [&](const auto& shape) {
                return shape.project(shape.sample(instance.point_to_local(viewer), u));
              })};
    }
    const SphericalTriangle outline = outline_of(instance, primitive, viewer);
    if (!outline.is_worth_sampling()) return {.weights = sample_barycentrics(u)};
    return {.weights = outline.sample(u), .solid_angle = outline.solid_angle()};
  }

  GLIMMER_HD static float pdf_from_area(const SurfacePoint& point, const SurfaceGeometry& geometry,
                                        Vec3 viewer) {
    const Vec3 to_light = geometry.position - viewer;
    const float cosine = std::abs(dot(geometry.normal, normalize_or(to_light, Vec3(0.0f))));
    const float density = point.local_pdf(viewer) * length_squared(to_light) / (geometry.area_scale * cosine);
    return is_finite(density) ? density : 0.0f;  // Seen edge on, or without area.
  }
};

}  // namespace glimmer
