#pragma once

#include <span>

#include "glimmer/film/passes.h"
#include "glimmer/math/hash.h"
#include "glimmer/scene/settings.h"

namespace glimmer::kernels {

/// Turns an AOV into colours.
struct PaintView {
  static constexpr float kHottestCost = 100.0f;

  View view;
  std::span<const SurfacePixel> surfaces;
  std::span<const CenterPixel> centers;
  float grey_depth;  ///< Shown half way from white, at the camera, to black, at infinity.
  std::span<Vec4> colors;

  GLIMMER_HD void operator()(uint32_t index) const {
    colors[index] = {view == View::Albedo ? surfaces[index].albedo : srgb_to_linear(encoded(index)), 1.0f};
  }

  GLIMMER_HD Vec3 encoded(uint32_t index) const {
    if (view == View::Normal)
      return surfaces[index].hits > 0 ? 0.5f + 0.5f * surfaces[index].normal : Vec3(0.0f);
    const CenterPixel pixel = centers[index];
    if (view == View::Cost) return heat(static_cast<float>(pixel.tests) / kHottestCost);
    if (pixel.instance == kNone) return Vec3(0.0f);
    if (view == View::Depth) return Vec3(1.0f / (1.0f + square(pixel.depth / grey_depth)));
    return Random(pixel.instance).uniform3(0.2f, 1.0f);
  }

  /// Black, blue, red, yellow, white.
  GLIMMER_HD static Vec3 heat(float share) {
    const float t = 4.0f * share;
    return {saturate(t - 1.0f), saturate(t - 2.0f), 0.7f * saturate(min(t, 2.0f - t)) + saturate(t - 3.0f)};
  }
};

struct MaskInstances {
  std::span<const CenterPixel> centers;
  std::span<const uint8_t> values;  ///< By instance.
  std::span<uint8_t> pixels;

  GLIMMER_HD void operator()(uint32_t pixel) const {
    const auto value = [&](uint32_t instance) { return instance == kNone ? uint8_t{0} : values[instance]; };
    pixels[pixel] = value(centers[pixel].instance) | value(centers[pixel].medium);
  }
};

}  // namespace glimmer::kernels
