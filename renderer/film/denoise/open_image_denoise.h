// Intel's Open Image Denoise 2, loaded when it is first wanted, so that no build depends on it.
#pragma once

#include <stdexcept>

#include "glimmer/math/image.h"

namespace glimmer {

class OpenImageDenoiseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whether the library loads: from the path in GLIMMER_OIDN or, without that, from the system's folders.
/// Throws OpenImageDenoiseError if that path is set and does not load.
bool has_open_image_denoise();

/// Replaces the colour of `light`. Throws OpenImageDenoiseError.
void open_image_denoise(FloatImage& light, const FloatImage& albedo, const FloatImage& normal);

}  // namespace glimmer
