// The glow around what is brighter than white: a sum of ever wider blurs, made with a pyramid of images.
#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/film/stretch.h"
#include "glimmer/math/transform.h"

namespace glimmer {

struct Glow {
  ImageSize size;
  Buffer<Vec4> pixels;

  ImageView view() const { return {size, pixels.span()}; }
};

/// A small image, whose mean is that of the light above 1 after `gain`. Its spread is a share of the whole
/// picture's height, of which `light` covers `share_of_height`.
Glow make_glow(const Device& device, ImageView light, const Mat3& gain, float share_of_height);

namespace kernels {

struct GatherExcess {
  /// One sample of the sun would otherwise white out the picture.
  static constexpr float kBrightest = 1e3f;

  ImageView light;
  Mat3 gain;
  ImageView excess;

  GLIMMER_HD void operator()(uint32_t index) const {
    const glm::uvec2 pixel(index % excess.size.width, index / excess.size.width);
    const glm::uvec2 from(light.size.width, light.size.height);
    const glm::uvec2 to(excess.size.width, excess.size.height);
    const glm::ivec2 first(pixel * from / to);
    const glm::ivec2 end((pixel + 1u) * from / to);
    Vec3 total(0.0f);
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        const Vec3 color = max(gain * light.at(x, y), Vec3(0.0f));
        const float peak = max_component(color);
        if (peak > 1.0f && is_finite(peak)) total += color * (min(peak - 1.0f, kBrightest) / peak);
      }
    }
    excess.pixels[index] = {total / static_cast<float>((end.x - first.x) * (end.y - first.y)), 0.0f};
  }
};

/// Halves an image, with the weights 1, 3, 3, 1 along each side.
struct ShrinkGlow {
  ImageView fine;
  ImageView coarse;

  GLIMMER_HD void operator()(uint32_t index) const {
    const auto x = static_cast<int>(2 * (index % coarse.size.width));
    const auto y = static_cast<int>(2 * (index / coarse.size.width));
    const auto row = [&](int at) {
      return fine.at(x - 1, at) + 3.0f * (fine.at(x, at) + fine.at(x + 1, at)) + fine.at(x + 2, at);
    };
    coarse.pixels[index] = {(row(y - 1) + 3.0f * (row(y) + row(y + 1)) + row(y + 2)) / 64.0f, 0.0f};
  }
};

struct WidenGlow {
  static constexpr float kShareOfWider = 0.75f;

  ImageView coarse;
  ImageView fine;

  GLIMMER_HD void operator()(uint32_t index) const {
    fine.pixels[index] = {mix(Vec3(fine.pixels[index]), coarse.stretched(fine.size, index), kShareOfWider),
                          0.0f};
  }
};

}  // namespace kernels
}  // namespace glimmer
