#pragma once

#include <string>

#include "glimmer/device/buffer.h"
#include "glimmer/scene/environment.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

/// An image in device memory that lacks only what is quick to change: exposure, white balance, tone map and
/// background.
struct ProcessedImage {
  ImageSize size;
  Buffer<Vec4> light;     ///< Radiance or, for a view of data, the colours to show.
  Buffer<Vec4> backdrop;  ///< How much of the background shows in each channel. Empty if none can.
  bool is_data = false;
  Backdrop background;
  float metered_exposure = 0.0f;  ///< In stops; zero unless auto-exposure is on.
  std::string denoiser_failure;   ///< Why the built-in denoiser had to stand in for Open Image Denoise.

  /// Linear, with the background laid under it. If that is transparent, the colour is premultiplied by alpha.
  FloatImage radiance() const;

  /// Queues a kernel that writes sRGB with straight alpha, stretched to `output_size`, into device memory.
  void present(const Device& device, const DisplaySettings& display, ImageSize output_size,
               Rgba8* output) const;
};

}  // namespace glimmer
