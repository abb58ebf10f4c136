#pragma once

#include <span>

#include "glimmer/device/texture_view.h"
#include "glimmer/film/stretch.h"
#include "glimmer/film/tone_map.h"
#include "glimmer/scene/environment.h"

namespace glimmer {

/// The alpha of a pixel that shows this share of the background.
GLIMMER_HD float opacity_before(Vec3 backdrop) { return saturate(1.0f - sum(backdrop) / 3.0f); }

/// What lies under the picture: a colour, or a backplate that is scaled to cover it.
struct BackgroundView {
  Vec3 color{1.0f};
  TextureView plate;  ///< It has no texels if there is none.
  Region crop;
  bool is_transparent = false;

  GLIMMER_HD Vec3 at(ImageSize size, uint32_t index) const {
    if (!plate.texels) return color;
    const float ratio = crop.whole_aspect(size) / plate.size.aspect();
    const Vec2 shown(min(ratio, 1.0f), min(1.0f / ratio, 1.0f));
    const Vec2 pixel = shown * crop.size() / Vec2(size.width, size.height);
    return sample_texture(plate, 0.5f + shown * (point_in_whole(size, index) - 0.5f),
                          std::sqrt(pixel.x * pixel.y));
  }

  /// A pixel's radiance once it shows this share of the background.
  GLIMMER_HD Vec4 under(Vec4 light, Vec3 share, ImageSize size, uint32_t index) const {
    return is_transparent ? Vec4(Vec3(light), opacity_before(share))
                          : light + Vec4(at(size, index) * share, 0.0f);
  }

  GLIMMER_HD Vec2 point_in_whole(ImageSize size, uint32_t index) const {
    const uint32_t row = index / size.width;
    return crop.to_whole((Vec2(index % size.width, row) + 0.5f) / Vec2(size.width, size.height));
  }
};

namespace kernels {

/// The background goes under the picture after the tone map, so that it keeps its colour exactly.
struct PresentFilm {
  ImageView light;
  ImageView backdrop;
  ImageView glow;  ///< It is exposed already.
  BackgroundView background;
  Mat3 gain{1.0f};
  ToneMap curve = ToneMap::Srgb;
  float bloom = 0.0f;
  float contrast = 0.0f;
  float vignette = 0.0f;
  ImageSize size;
  Rgba8* output = nullptr;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (light.pixels.empty()) {
      output[index] = {};
      return;
    }
    Vec3 exposed = gain * light.stretched(size, index);
    if (!glow.pixels.empty()) exposed += bloom * glow.stretched(size, index);
    const Vec4 color = backdrop.pixels.empty() ? Vec4(graded(exposed), 1.0f) : over(exposed, index);
    const Vec3 encoded = linear_to_srgb(Vec3(color) * falloff(index));
    output[index] = {to_byte(encoded.x), to_byte(encoded.y), to_byte(encoded.z), to_byte(color.a)};
  }

  /// Contrast is a power of the luminance, which keeps the hue and leaves middle grey where it is.
  GLIMMER_HD Vec3 graded(Vec3 exposed) const {
    constexpr float kMiddleGrey = 0.18f;
    if (contrast != 0.0f)
      exposed *= std::pow(clamp(luminance(exposed) / kMiddleGrey, 1e-6f, 1e6f), std::exp2(contrast) - 1.0f);
    return tone_map(exposed, curve);
  }

  GLIMMER_HD Vec4 over(Vec3 exposed, uint32_t index) const {
    const Vec3 behind = backdrop.stretched(size, index);
    // A highlight on glass hides the background however clear the glass is.
    const float alpha = max(opacity_before(behind), saturate(max_component(exposed)));
    const Vec3 own = alpha > 0.0f ? graded(exposed / alpha) : Vec3(0.0f);
    if (background.is_transparent) return {own, alpha};
    return {alpha * own + background.at(size, index) * behind, 1.0f};
  }

  GLIMMER_HD float falloff(uint32_t index) const {
    if (vignette == 0.0f) return 1.0f;
    const Vec2 from_middle = background.point_in_whole(size, index) - 0.5f;
    return 1.0f - vignette * glm::smoothstep(0.0f, 0.5f, dot(from_middle, from_middle));
  }
};

}  // namespace kernels
}  // namespace glimmer
