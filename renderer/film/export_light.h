#pragma once

#include "glimmer/film/light_parts.h"
#include "glimmer/film/pass_arrays.h"
#include "glimmer/film/present.h"

namespace glimmer::kernels {

/// Writes a processed image's radiance, and its parts, into a caller's arrays.
struct ExportLight {
  ImageSize size;
  std::span<const Vec4> light;
  std::span<const Vec4> shares;  ///< Of the background. It may be empty.
  BackgroundView background;
  LightView film;
  std::span<const LightPartsPixel> parts;   ///< Empty unless they are wanted.
  std::span<const BackdropPixel> backdrop;  ///< May be empty.
  bool is_denoised;
  PassArrays arrays;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Vec4 color =
        shares.empty() ? light[index] : background.under(light[index], shares[index], size, index);
    if (arrays.color) {
      float* channels = arrays.color + size_t{arrays.color_channels} * index;
      channels[0] = color.r;
      channels[1] = color.g;
      channels[2] = color.b;
      if (arrays.color_channels == 4) channels[3] = color.a;
    }
    if (parts.empty()) return;
    const LightParts split = split_light(color, film[index].mean(), parts[index],
                                         backdrop.empty() ? BackdropPixel{} : backdrop[index], is_denoised);
    if (arrays.emission) arrays.emission[index] = split.emission;
    if (arrays.direct) arrays.direct[index] = split.direct;
    if (arrays.indirect) arrays.indirect[index] = split.indirect;
  }
};

}  // namespace glimmer::kernels
