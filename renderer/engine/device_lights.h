#pragma once

#include <optional>

#include "glimmer/scene/environment.h"
#include "glimmer/shading/lights/environment_map.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer {

/// Owns what Lights points to.
class DeviceLights {
 public:
  explicit DeviceLights(Device device) : device_(std::move(device)) {}

  /// Returns whether that took a new map. Colour, intensity and rotation are only constants.
  bool set_environment(const Environment& environment);
  void set_emitters(const std::vector<Emitter>& emitters, std::span<const float> powers);

  Lights view() const;

 private:
  Device device_;
  Environment environment_;
  std::optional<EnvironmentMap> map_;
  Buffer<Emitter> emitters_;
  Buffer<float> power_cdf_;
};

}  // namespace glimmer
