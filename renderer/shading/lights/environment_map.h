#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/device/texture.h"
#include "glimmer/shading/lights/environment_light.h"

namespace glimmer {

/// Owns a latitude-longitude image on the device, with the tables for sampling it.
class EnvironmentMap {
 public:
  EnvironmentMap(const Device& device, const FloatImage& image);

  EnvironmentLight light(float intensity, float degrees) const;

 private:
  DeviceTexture texture_;
  Buffer<float> row_cdf_;
  Buffer<float> column_cdfs_;
};

}  // namespace glimmer
