#pragma once

#include "glimmer/shading/lights/distant_lights.h"
#include "glimmer/shading/lights/local_lights.h"

namespace glimmer {

/// All of a scene's lights, as one distribution.
struct Lights {
  DistantLights distant;
  LocalLights local;

  GLIMMER_HD bool can_sample() const { return distant.can_sample() || !local.empty(); }

  /// Whether sample() makes use of `u_choice`.
  GLIMMER_HD bool has_choice() const { return distant.has_choice() || !local.empty(); }

  template <class When>
  GLIMMER_HD LightSample sample(const SceneView& scene, When when, const Receiver& receiver, Vec2 u_choice,
                                Vec2 u) const {
    const float chance = distant_chance();
    const bool is_distant = u_choice.x < chance;
    const float share = is_distant ? chance : 1.0f - chance;
    const float u_within = min((is_distant ? u_choice.x : u_choice.x - chance) / share, kBelowOne);
    LightSample found = is_distant ? distant.sample(u_within, u)
                                   : local.sample(scene, when, receiver, {u_within, u_choice.y}, u);
    found.pdf *= share;
    return found;
  }

  GLIMMER_HD LightArrival from_environment(Vec3 direction) const {
    const LightArrival arrival = distant.evaluate(direction);
    return {arrival.radiance, arrival.pdf * distant_chance()};
  }

  GLIMMER_HD float emitter_pdf(const SurfacePoint& point, const SurfaceGeometry& geometry,
                               const Receiver& receiver) const {
    return local.pdf(point, geometry, receiver) * (1.0f - distant_chance());
  }

 private:
  /// Half, when there are both: how much distant light gets into a room cannot be told from its power.
  GLIMMER_HD float distant_chance() const {
    if (!distant.can_sample()) return 0.0f;
    return local.empty() ? 1.0f : 0.5f;
  }
};

}  // namespace glimmer
