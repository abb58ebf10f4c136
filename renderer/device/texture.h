#pragma once

#include <vector>

#include "glimmer/device/device.h"
#include "glimmer/device/texture_view.h"

namespace glimmer {

/// Owns an image that kernels can sample.
class DeviceTexture {
 public:
  enum class Levels : uint8_t {
    One,
    All,  ///< Each is half the size of the last, down to one texel. They take a third more memory.
  };

  /// Throws std::invalid_argument if the image is missing or has no pixels.
  DeviceTexture(Device device, std::shared_ptr<const AnyImage> image, Sampling sampling,
                Levels levels = Levels::One);
  ~DeviceTexture();
  DeviceTexture(const DeviceTexture&) = delete;
  DeviceTexture& operator=(const DeviceTexture&) = delete;

  const TextureView& view() const { return view_; }

 private:
  Device device_;
  std::shared_ptr<const AnyImage> image_;  ///< The CPU samples it in place.
  std::vector<std::byte> mip_texels_;
  TextureView view_;
};

}  // namespace glimmer
