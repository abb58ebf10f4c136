#pragma once

#include <optional>
#include <vector>

#include "glimmer/device/device.h"
#include "glimmer/device/texture_view.h"

namespace glimmer {

/// How a GPU holds an image.
struct TextureStorage {
  ImageSize size;  ///< No larger than the image, but for filling whole blocks.
  TexelFormat format;

  bool operator==(const TextureStorage&) const = default;

  /// With all levels.
  size_t bytes() const;
};

/// Owns an image that kernels can sample.
class DeviceTexture {
 public:
  enum class Levels : uint8_t {
    One,
    All,  ///< Each is half the size of the last, down to one texel. They take a third more memory.
  };

  /// Throws std::invalid_argument if the image is missing or has no pixels. A CPU ignores `storage`, since it
  /// samples the image in place.
  DeviceTexture(Device device, std::shared_ptr<const AnyImage> image, Sampling sampling,
                Levels levels = Levels::One, std::optional<TextureStorage> storage = std::nullopt);
  /// A copy, with all levels, of texels that lie in this GPU's linear memory.
  DeviceTexture(Device gpu, TextureView texels);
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
