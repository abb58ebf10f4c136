#pragma once

#include "glimmer/device/device.h"
#include "glimmer/device/texture_view.h"

namespace glimmer {

/// Owns an image that kernels can sample.
class DeviceTexture {
 public:
  /// Throws std::invalid_argument if the image is missing or has no pixels.
  DeviceTexture(Device device, std::shared_ptr<const AnyImage> image, Sampling sampling);
  ~DeviceTexture();
  DeviceTexture(const DeviceTexture&) = delete;
  DeviceTexture& operator=(const DeviceTexture&) = delete;

  const TextureView& view() const { return view_; }

 private:
  Device device_;
  std::shared_ptr<const AnyImage> image_;  ///< The CPU samples it in place.
  TextureView view_;
};

}  // namespace glimmer
