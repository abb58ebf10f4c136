// A scene's PunctualLights, placed in the world.
#pragma once

#include "glimmer/device/texture_view.h"
#include "glimmer/math/frame.h"
#include "glimmer/math/sampling.h"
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
  float radius = 0.0f;
  uint32_t profile = kNone;
  Vec3 side{1.0f, 0.0f, 0.0f};  ///< Where the profile's columns start.

  bool operator==(const PointLight&) const = default;

  /// With a radius, the light comes from a disc that faces the viewer, and is as strong as from its middle.
  GLIMMER_HD LightSample sample(Vec3 viewer, Vec2 u = Vec2(0.0f),
                                const TextureView* profiles = nullptr) const {
    Vec3 to_light = position - viewer;
    const float distance_squared = length_squared(to_light);
    Vec3 direction = normalize_or(to_light, Vec3(0.0f));
    const float within_range = saturate(1.0f - square(distance_squared * square(inverse_range)));
    const float share =
        profile == kNone ? within_cone(-dot(direction, axis)) : read_profile(profiles[profile], -direction);
    const Vec3 irradiance = intensity * (share * within_range / distance_squared);
    if (!is_finite(irradiance)) return {};

    Vec3 source = position;
    if (radius > 0.0f) {
      source += frame_about(direction).to_world({radius * sample_disk(u), 0.0f});
      to_light = source - viewer;
      direction = normalize_or(to_light, direction);
    }

    // A light that lies in a wall must not be shadowed by it.
    const float allowance = 64.0f * kRoundoff * max_component(magnitudes(position) + magnitudes(to_light));
    return {.radiance = irradiance,
            .pdf = 1.0f,
            .direction = direction,
            .is_distant = false,
            .shadow_end = source - allowance * direction,
            .is_delta = true,
            .casts_shadows = casts_shadows};
  }

 private:
  GLIMMER_HD float read_profile(const TextureView& image, Vec3 outward) const {
    const Vec2 around(dot(outward, side), dot(outward, cross(side, axis)));
    const Vec2 angles(std::atan2(around.y, around.x), std::atan2(length(around), dot(outward, axis)));
    return sample_texture(image, angles / Vec2(2.0f * kPi, kPi)).x;
  }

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
  float cap_height = 0.0f;  ///< Of the directions that its light is spread over.

  bool operator==(const DirectionalLight&) const = default;

  GLIMMER_HD LightSample sample(Vec2 u) const {
    return {.radiance = irradiance,
            .pdf = 1.0f,
            .direction = cap_height > 0.0f
                             ? frame_about(direction).to_world(sample_spherical_cap(u, cap_height))
                             : direction,
            .is_delta = true,
            .casts_shadows = casts_shadows};
  }
};

}  // namespace glimmer
