// A scene's PunctualLights, placed in the world.
#pragma once

#include "glimmer/scene/light.h"
#include "glimmer/shading/lights/light_sample.h"

namespace glimmer {

/// A point light, or a spot if it has a cone.
struct PointLight {
  Vec3 position{0.0f};
  Vec3 intensity{0.0f};
  Vec3 axis{0.0f, 0.0f, -1.0f};
  float cos_inner = -1.0f;
  float cos_outer = -1.0f;
  float inverse_range = 0.0f;
  SpotEdge edge = SpotEdge::Squared;
  bool casts_shadows = true;

  bool operator==(const PointLight&) const = default;

  GLIMMER_HD LightSample sample(Vec3 viewer) const {
    const Vec3 to_light = position - viewer;
    const float distance_squared = length_squared(to_light);
    const Vec3 direction = normalize_or(to_light, Vec3(0.0f));
    const float within_range = saturate(1.0f - square(distance_squared * square(inverse_range)));
    const Vec3 irradiance =
        intensity * (within_cone(-dot(direction, axis)) * within_range / distance_squared);
    if (!is_finite(irradiance)) return {};

    // A light that lies in a wall must not be shadowed by it.
    const float allowance = 64.0f * kRoundoff * max_component(magnitudes(position) + magnitudes(to_light));
    return {.radiance = irradiance,
            .pdf = 1.0f,
            .direction = direction,
            .is_distant = false,
            .shadow_end = position - allowance * direction,
            .is_delta = true,
            .casts_shadows = casts_shadows};
  }

 private:
  GLIMMER_HD float within_cone(float cosine) const {
    if (cosine >= cos_inner || cos_inner == -1.0f) return 1.0f;
    const float t = saturate((cosine - cos_outer) / (cos_inner - cos_outer));
    return square(t) * (edge == SpotEdge::Smooth ? 3.0f - 2.0f * t : 1.0f);
  }
};

struct DirectionalLight {
  Vec3 direction{0.0f};  ///< Toward the light.
  Vec3 irradiance{0.0f};
  bool casts_shadows = true;

  bool operator==(const DirectionalLight&) const = default;

  GLIMMER_HD LightSample sample() const {
    return {.radiance = irradiance,
            .pdf = 1.0f,
            .direction = direction,
            .is_delta = true,
            .casts_shadows = casts_shadows};
  }
};

}  // namespace glimmer
