#pragma once

#include <functional>

#include "glimmer/device/buffer.h"
#include "glimmer/device/texture.h"
#include "glimmer/shading/lights/environment_light.h"

namespace glimmer {

/// The direction that the middle of a texel shows.
Vec3 texel_direction(ImageSize size, uint32_t x, uint32_t y);

/// A latitude-longitude image of radiance(direction).
FloatImage paint_map(ImageSize size, const std::function<Vec3(Vec3)>& radiance);

/// Owns a latitude-longitude image on the device, with the tables for sampling it.
class EnvironmentMap {
 public:
  EnvironmentMap(const Device& device, const FloatImage& image);

  EnvironmentLight light(float intensity, float degrees) const;

  /// Over all directions and the three channels.
  float mean_radiance() const { return mean_radiance_; }

  float peak_radiance() const { return peak_radiance_; }

  /// Whether it is so near to a plain colour that a material's own samples find its light as well.
  bool is_even() const { return peak_radiance_ < 1.5f * mean_radiance_; }

 private:
  DeviceTexture texture_;
  Buffer<MapRow> bands_;
  Buffer<float> row_cdf_;
  Buffer<float> column_cdfs_;
  Buffer<uint32_t> column_guides_;
  float mean_radiance_ = 0.0f;
  float peak_radiance_ = 0.0f;
};

}  // namespace glimmer
