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

  /// Call it after set_environment. `blur` is as the Backdrop's.
  void set_background_blur(float blur);
  /// It has no map unless there is a blur, and something to blur.
  EnvironmentLight blurred_background() const;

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
  void upload_profiles();
  float map_rotation() const;
  DistantLights distant_lights() const;

  Device device_;
  Environment environment_;
  std::optional<EnvironmentMap> map_;
  float blur_ = 0.0f;
  FloatImage unblurred_;  ///< A small copy of the map, so that dragging the blur is quick.
  std::optional<EnvironmentMap> blurred_;
  PlacedPunctualLights punctual_;
  std::vector<std::unique_ptr<DeviceTexture>> profiles_;
  Buffer<TextureView> profile_views_;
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
