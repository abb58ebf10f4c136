#pragma once

#include "glimmer/shading/lights/environment_light.h"
#include "glimmer/shading/lights/punctual_lights.h"
#include "glimmer/shading/lights/sun.h"

namespace glimmer {

/// Light that a ray has run into, and the density with which light sampling would have found it.
using LightArrival = EnvironmentLight::Arrival;

/// The lights that are infinitely far away.
struct DistantLights {
  EnvironmentLight environment;
  Sun sun;
  std::span<const DirectionalLight> directionals;
  Distribution among_directionals;
  /// A number below the first chooses the map, one below the second the sun, and any other a directional
  /// light.
  float map_limit = 0.0f;
  float sun_limit = 0.0f;

  /// Sets the chances in proportion to the irradiance that each gives to a surface that faces it.
  void weigh(float from_map, float from_directionals) {
    const float from_both = from_map + average(sun.irradiance);
    const float total = from_both + from_directionals;
    if (!(total > 0.0f)) return;
    map_limit = from_map / total;
    sun_limit = from_both / total;
  }

  GLIMMER_HD bool can_sample() const { return sun_limit > 0.0f || !directionals.empty(); }
  GLIMMER_HD bool has_choice() const { return sun_limit > map_limit || !directionals.empty(); }

  GLIMMER_HD LightSample sample(float u_choice, Vec2 u) const {
    if (u_choice >= sun_limit) return sample_directional((u_choice - sun_limit) / (1.0f - sun_limit), u);
    if (u_choice >= map_limit) {
      const Vec3 direction = sun.sample(u);
      return to_sample(direction, with_sun(environment.evaluate(direction), direction, true));
    }
    const LightSample found = environment.sample(u);
    return to_sample(found.direction,
                     with_sun({found.radiance, found.pdf}, found.direction, sun.covers(found.direction)));
  }

  GLIMMER_HD LightArrival evaluate(Vec3 direction) const {
    return with_sun(environment.evaluate(direction), direction, sun.covers(direction));
  }

  /// The same without the density, for a ray that light sampling could not have made.
  GLIMMER_HD Vec3 radiance(Vec3 direction) const {
    return with_sun({environment.radiance(direction), 0.0f}, direction, sun.covers(direction)).radiance;
  }

 private:
  /// The sun and the sky behind it are one light, which either of two samplers may find.
  GLIMMER_HD LightArrival with_sun(const LightArrival& sky, Vec3 direction, bool is_in_sun) const {
    if (!is_in_sun) return {sky.radiance, sky.pdf * map_limit};
    return {sky.radiance + sun.radiance(direction),
            sky.pdf * map_limit + (sun_limit - map_limit) / sun.solid_angle()};
  }

  GLIMMER_HD static LightSample to_sample(Vec3 direction, const LightArrival& arrival) {
    return {.radiance = arrival.radiance, .pdf = arrival.pdf, .direction = direction};
  }

  GLIMMER_HD LightSample sample_directional(float u_choice, Vec2 u) const {
    const Distribution::Choice choice = among_directionals.sample(min(u_choice, kBelowOne));
    LightSample found = directionals[choice.index].sample(u);
    found.pdf = choice.probability * (1.0f - sun_limit);
    return found;
  }
};

}  // namespace glimmer
