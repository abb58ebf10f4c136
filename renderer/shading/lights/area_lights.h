#pragma once

#include "glimmer/shading/lights/light_sample.h"
#include "glimmer/shading/surface_material.h"

namespace glimmer {

/// An instance whose material gives off light.
struct Emitter {
  uint32_t instance;
  Distribution primitives;  ///< By local area, so that it outlasts a change of transform.
};

/// Picks an emitter by its power, a primitive by its area, and a point on that.
struct AreaLights {
  std::span<const Emitter> emitters;
  Distribution by_power;

  GLIMMER_HD LightSample sample(const SceneView& scene, Vec3 viewer, Vec2 u_choice, Vec2 u) const {
    const Emitter& emitter = emitters[by_power.sample(u_choice.x).index];
    const SurfacePoint point =
        sample_point(scene, emitter.instance, emitter.primitives.sample(u_choice.y).index, viewer, u);
    const SurfaceGeometry geometry = point.geometry();
    const Vec3 to_light = geometry.position - viewer;
    const Vec3 direction = normalize_or(to_light, Vec3(0.0f));
    const SurfaceMaterial material(scene, point);

    // Where a shadow ray ends is known less well the further it has come.
    const float allowance = geometry.clearance + 16.0f * kRoundoff * max_component(magnitudes(to_light));
    return {.radiance = material.emission(dot(geometry.normal, direction) < 0.0f) * material.coverage(),
            .pdf = pdf(point, geometry, viewer),
            .direction = direction,
            .is_distant = false,
            .shadow_end = geometry.position + allowance * facing(geometry.normal, -direction)};
  }

  /// The density, by solid angle at `viewer`, with which sample() gives this point of an emitter.
  GLIMMER_HD float pdf(const SurfacePoint& point, const SurfaceGeometry& geometry, Vec3 viewer) const {
    const uint32_t emitter = point.appearance().emitter;
    const float chance =
        by_power.probability(emitter) * emitters[emitter].primitives.probability(point.primitive());
    const Vec3 to_light = geometry.position - viewer;
    const float cosine = std::abs(dot(geometry.normal, normalize_or(to_light, Vec3(0.0f))));
    const float density =
        chance * point.local_pdf(viewer) * length_squared(to_light) / (geometry.area_scale * cosine);
    return is_finite(density) ? density : 0.0f;  // Seen edge on, or without area.
  }

 private:
  GLIMMER_HD static SurfacePoint sample_point(const SceneView& scene, uint32_t instance, uint32_t primitive,
                                              Vec3 viewer, Vec2 u) {
    const Instance& placed = scene.instances[instance];
    const std::span<const Shape> shapes = scene.geometries[placed.geometry].primitives.shapes;
    if (shapes.empty()) return {scene, instance, primitive, sample_barycentrics(u), Vec3(0.0f)};
    const Vec3 local = visit_shape(shapes[primitive], [&](const auto& shape) {
      return shape.project(shape.sample(placed.point_to_local(viewer), u));
    });
    return {scene, instance, primitive, Vec2(0.0f), local};
  }
};

}  // namespace glimmer
