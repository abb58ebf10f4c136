#pragma once

#include "glimmer/engine/device_scene/placed_lights.h"
#include "glimmer/shading/lights/local_lights.h"

namespace glimmer {

/// Owns what LocalLights points to, but for the emitters' PrimitiveWeights.
class LocalLightTables {
 public:
  /// The most primitives that get a leaf of their own, which bounds the tree's memory and its build.
  static constexpr size_t kMaxLeaves = size_t{1} << 20;

  LocalLightTables() = default;
  LocalLightTables(const Device& device, std::span<const PlacedEmitter> emitters,
                   std::span<const PointLight> points, LightPicking picking);

  LocalLights view(std::span<const GeometryView> geometries) const;

 private:
  Buffer<Emitter> emitters_;
  Buffer<PointLight> points_;
  Buffer<LightSource> sources_;
  Buffer<uint32_t> ranks_;
  Buffer<LightBranch> branches_;
  Buffer<float> power_cdf_;
};

}  // namespace glimmer
