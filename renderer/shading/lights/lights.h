#pragma once

#include "glimmer/shading/lights/area_lights.h"
#include "glimmer/shading/lights/environment_light.h"

namespace glimmer {

/// Light that a ray has run into, and the density with which light sampling would have found it.
using LightArrival = EnvironmentLight::Arrival;

/// All of a scene's lights, as one distribution.
struct Lights {
  EnvironmentLight environment;
  AreaLights area;

  GLIMMER_HD bool can_sample() const { return environment.has_map() || !area.emitters.empty(); }

  /// Whether sample() makes use of `u_choice`.
  GLIMMER_HD bool has_choice() const { return !area.emitters.empty(); }

  GLIMMER_HD LightSample sample(const SceneView& scene, const Receiver& receiver, Vec2 u_choice,
                                Vec2 u) const {
    const float chance = environment_chance();
    const bool is_distant = u_choice.x < chance;
    LightSample found = is_distant ? environment.sample(u)
                                   : area.sample(scene, receiver.position,
                                                 {(u_choice.x - chance) / (1.0f - chance), u_choice.y}, u);
    found.pdf *= is_distant ? chance : 1.0f - chance;
    return found;
  }

  GLIMMER_HD LightArrival from_environment(Vec3 direction) const {
    const LightArrival arrival = environment.evaluate(direction);
    return {arrival.radiance, arrival.pdf * environment_chance()};
  }

  GLIMMER_HD float emitter_pdf(const SurfacePoint& point, const SurfaceGeometry& geometry,
                               const Receiver& receiver) const {
    return area.pdf(point, geometry, receiver.position) * (1.0f - environment_chance());
  }

 private:
  /// Half, when there are both: how much of an environment gets into a room cannot be told from its power.
  GLIMMER_HD float environment_chance() const {
    if (!environment.has_map()) return 0.0f;
    return area.emitters.empty() ? 1.0f : 0.5f;
  }
};

}  // namespace glimmer
