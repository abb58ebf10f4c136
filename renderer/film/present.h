#pragma once

#include <span>

#include "glimmer/film/tone_map.h"
#include "glimmer/scene/environment.h"

namespace glimmer {

/// The alpha of a pixel that shows this share of the background.
GLIMMER_HD float opacity_before(Vec3 backdrop) { return saturate(1.0f - sum(backdrop) / 3.0f); }

namespace kernels {

/// The background goes under the picture after the tone map, so that it keeps its colour exactly.
struct PresentFilm {
  ImageSize film_size;
  std::span<const Vec4> light;
  std::span<const Vec4> backdrop;
  Backdrop background;
  Mat3 gain{1.0f};
  ToneMap curve = ToneMap::Srgb;
  ImageSize size;
  Rgba8* output = nullptr;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (light.empty()) {
      output[index] = {};
      return;
    }
    const Vec3 exposed = gain * read(light, index);
    const Vec4 color =
        backdrop.empty() ? Vec4(tone_map(exposed, curve), 1.0f) : over(exposed, read(backdrop, index));
    const Vec3 encoded = linear_to_srgb(Vec3(color));
    output[index] = {to_byte(encoded.x), to_byte(encoded.y), to_byte(encoded.z), to_byte(color.a)};
  }

  GLIMMER_HD Vec4 over(Vec3 exposed, Vec3 behind) const {
    // A highlight on glass hides the background however clear the glass is.
    const float alpha = max(opacity_before(behind), saturate(max_component(exposed)));
    const Vec3 own = alpha > 0.0f ? tone_map(exposed / alpha, curve) : Vec3(0.0f);
    if (background.background == Background::Transparent) return {own, alpha};
    return {alpha * own + background.color * behind, 1.0f};
  }

  GLIMMER_HD Vec3 read(std::span<const Vec4> pixels, uint32_t index) const {
    if (film_size == size) return pixels[index];
    const uint32_t row = index / size.width;
    const Vec2 scale = Vec2(film_size.width, film_size.height) / Vec2(size.width, size.height);
    const Vec2 position = glm::max((Vec2(index % size.width, row) + 0.5f) * scale - 0.5f, 0.0f);
    const glm::uvec2 corner(position);
    const Vec2 weight = position - Vec2(corner);
    const auto at = [&](uint32_t right, uint32_t down) {
      return Vec3(pixels[size_t{min(corner.y + down, film_size.height - 1)} * film_size.width +
                         min(corner.x + right, film_size.width - 1)]);
    };
    return mix(mix(at(0, 0), at(1, 0), weight.x), mix(at(0, 1), at(1, 1), weight.x), weight.y);
  }
};

}  // namespace kernels
}  // namespace glimmer
