#pragma once

#include <optional>
#include <unordered_map>

#include "glimmer/engine/device_scene/local_light_tables.h"
#include "glimmer/shading/caustics.h"
#include "glimmer/shading/lights/environment_map.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer {

struct EmittingInstance {
  uint32_t instance;
  std::optional<Bounds> whereabouts;  ///< As PlacedEmitter's.
};

/// Owns what Lights points to.
class DeviceLights {
 public:
  explicit DeviceLights(Device device) : device_(std::move(device)) {}

  /// Returns whether that took a new map. Colour, intensity, rotation and the sun's azimuth are only
  /// constants.
  bool set_environment(const Environment& environment);

  /// Whether the punctual lights are no longer those of the last rebuild.
  bool punctual_lights_changed(const Scene& scene, const InstanceTable& instances) const;

  /// `emitters` are the instances that emit, in the order that Appearance::emitter counts them.
  void rebuild(const Scene& scene, const InstanceTable& instances,
               std::span<const EmittingInstance> emitters);

  Lights view(std::span<const GeometryView> geometries) const;

  /// It is off if no light is bright enough to need photons. `bounds` are the scene's.
  CausticSplit caustic_split(const Bounds& bounds) const;

 private:
  using WeightCache = std::unordered_multimap<const Geometry*, PrimitiveWeights>;

  const PrimitiveWeights& weights_for(const EmissionPattern& pattern, WeightCache& earlier);
  void upload_directionals();
  DistantLights distant_lights() const;

  Device device_;
  Environment environment_;
  std::optional<EnvironmentMap> map_;
  PlacedPunctualLights punctual_;
  Buffer<DirectionalLight> directionals_;
  Buffer<float> directional_cdf_;
  float directional_irradiance_ = 0.0f;
  float local_power_ = 0.0f;
  float local_peak_ =
      0.0f;  ///< The highest radiance. That of a point, spot or directional light is infinite.
  WeightCache weights_;
  LocalLightTables local_;
};

}  // namespace glimmer
