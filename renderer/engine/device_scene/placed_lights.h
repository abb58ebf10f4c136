// A scene's lights in the world, and what choosing among them needs to know.
#pragma once

#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/engine/device_scene/primitive_weights.h"
#include "glimmer/shading/lights/light_tree_builder.h"
#include "glimmer/shading/lights/punctual_lights.h"

namespace glimmer {

/// By how much a transform enlarges areas, taken over the three axial planes.
float area_growth(const Mat3& m);

/// The radiance that it gives off, summed over its sides. Zero if it is no emitter.
float emittance(const MaterialParameters& material);

/// An instance that emits.
struct PlacedEmitter {
  uint32_t instance;
  Transform to_world;
  float radiance;  ///< Before its texture.
  bool is_two_sided;
  const PrimitiveWeights* weights;
  /// Set if it moves or is deformed, so that only roughly where it is can be known here.
  std::optional<Bounds> whereabouts;

  const Geometry& geometry() const { return *weights->pattern().geometry; }
  float power() const;
  LightExtent extent() const;
  LightExtent extent(uint32_t primitive) const;
};

/// Those that give no light are left out.
struct PlacedPunctualLights {
  std::vector<PointLight> points;
  std::vector<DirectionalLight> directionals;
  std::vector<std::shared_ptr<const AnyImage>> profiles;

  bool operator==(const PlacedPunctualLights&) const = default;
};

PlacedPunctualLights place_punctual_lights(const Scene& scene, const InstanceTable& instances);

/// The height of the cap of the unit sphere that is this many degrees across.
float cap_height_of(float degrees);

float power_of(const PointLight& light);
LightExtent extent_of(const PointLight& light);

}  // namespace glimmer
