#pragma once

#include "glimmer/shading/lights/area_lights.h"
#include "glimmer/shading/lights/light_tree.h"
#include "glimmer/shading/lights/punctual_lights.h"

namespace glimmer {

/// An instance whose material gives off light. Either each of its primitives is a source, or all are one.
struct Emitter {
  uint32_t instance = 0;
  uint32_t first_source = 0;
  Distribution primitives;  ///< Empty unless they are one source.

  GLIMMER_HD bool is_one_source() const { return !primitives.cdf.empty(); }
};

/// One of the things that are chosen among.
struct alignas(8) LightSource {
  uint32_t emitter = kNone;  ///< kNone for a point light.
  uint32_t index = 0;        ///< Of the point light, or of the emitter's primitive.
};

/// The lights that have a place in the scene.
struct LocalLights {
  AreaLights area;
  std::span<const Emitter> emitters;
  std::span<const PointLight> points;
  const TextureView* profiles = nullptr;
  std::span<const LightSource> sources;  ///< By rank.
  std::span<const uint32_t> ranks;  ///< From each emitter's first_source on; kNone for one without light.
  LightTree tree;
  Distribution by_power;  ///< Unless empty, it takes the tree's place.

  GLIMMER_HD bool empty() const { return sources.empty(); }

  template <class When>
  GLIMMER_HD LightSample sample(const SceneView& scene, When when, const Receiver& receiver, Vec2 u_choice,
                                Vec2 u) const {
    const LightChoice choice = choose(receiver, u_choice);
    if (choice.probability == 0.0f) return {};
    const LightSource source = sources[choice.rank];
    LightSample found = source.emitter == kNone
                            ? points[source.index].sample(receiver.position, u, profiles)
                            : sample_emitter(scene, when, source, receiver.position, u_choice.y, u);
    found.pdf *= choice.probability;
    return found;
  }

  /// The density, by solid angle, with which sample() gives this point of an emitter.
  GLIMMER_HD float pdf(const SurfacePoint& point, const SurfaceGeometry& geometry,
                       const Receiver& receiver) const {
    const Emitter& emitter = emitters[point.appearance().emitter];
    const uint32_t rank = ranks[emitter.first_source + (emitter.is_one_source() ? 0 : point.primitive())];
    if (rank == kNone) return 0.0f;
    const float of_source =
        by_power.cdf.empty() ? tree.probability(receiver, rank) : by_power.probability(rank);
    const float of_primitive =
        emitter.is_one_source() ? emitter.primitives.probability(point.primitive()) : 1.0f;
    return of_source * of_primitive * area.pdf(point, geometry, receiver.position);
  }

 private:
  GLIMMER_HD LightChoice choose(const Receiver& receiver, Vec2 u) const {
    if (by_power.cdf.empty()) return tree.choose(receiver, {u.x, float_bits(u.y)});
    const Distribution::Choice choice = by_power.sample(u.x);
    return {choice.index, choice.probability};
  }

  template <class When>
  GLIMMER_HD LightSample sample_emitter(const SceneView& scene, When when, LightSource source, Vec3 viewer,
                                        float u_primitive, Vec2 u) const {
    const Emitter& emitter = emitters[source.emitter];
    const Distribution::Choice primitive = emitter.is_one_source()
                                               ? emitter.primitives.sample(u_primitive)
                                               : Distribution::Choice{source.index, 1.0f, 0.0f};
    LightSample found = area.sample(scene, when, emitter.instance, primitive.index, viewer, u);
    found.pdf *= primitive.probability;
    return found;
  }
};

}  // namespace glimmer
