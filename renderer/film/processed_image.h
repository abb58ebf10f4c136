#pragma once

#include <string>

#include "glimmer/device/buffer.h"
#include "glimmer/device/texture.h"
#include "glimmer/scene/environment.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

struct Film;
struct PassArrays;

/// Null unless the background is an image.
std::shared_ptr<const DeviceTexture> upload_backplate(const Device& device, const Backdrop& backdrop);

/// An image in device memory that lacks only what is quick to change: exposure, white balance, bloom, tone
/// map and background.
struct ProcessedImage {
  ImageSize size;
  Buffer<Vec4> light;     ///< Radiance or, for a view of data, the colours to show.
  Buffer<Vec4> backdrop;  ///< How much of the background shows in each channel. Empty if none can.
  bool is_data = false;
  Backdrop background;
  std::shared_ptr<const DeviceTexture> backplate;  ///< Null unless that is the background.
  Region crop;
  float metered_exposure = 0.0f;  ///< In stops; zero unless it has been metered.
  std::string denoiser_failure;   ///< Why the built-in denoiser had to stand in for Open Image Denoise.

  /// Linear, with the background laid under it. If that is transparent, the colour is premultiplied by alpha.
  FloatImage radiance(const Device& device) const;

  /// Queues a kernel that writes the same into `arrays`, with the parts of its light. `film` is what it was
  /// made of.
  void export_radiance(const Device& device, const Film& film, bool is_denoised,
                       const PassArrays& arrays) const;

  /// Queues a kernel that writes sRGB with straight alpha, stretched to `output_size`, into device memory.
  void present(const Device& device, const DisplaySettings& display, ImageSize output_size,
               Rgba8* output) const;
};

}  // namespace glimmer
