#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/integrator/tone_map.h"

namespace glimmer {

struct alignas(16) FilmPixel {
  glm::dvec3 sum;  ///< A float sum would drift by 0.1% over a million samples.
  uint32_t samples;

  GLIMMER_HD Vec3 mean() const { return samples > 0 ? Vec3(sum) / static_cast<float>(samples) : Vec3(0.0f); }
};

/// The samples gathered so far, in device memory.
struct Film {
  ImageSize size;
  Buffer<FilmPixel> pixels;

  /// Makes it black, at this size.
  void reset(const Device& device, ImageSize new_size);
  /// Waits for the copy, so that any queue may read it.
  void copy_from(const Device& device, const Film& other);

  FloatImage radiance() const;

  /// Queues a kernel that tone maps the film, stretched to `output_size`, into device memory.
  void develop(const Device& device, const DisplaySettings& display, ImageSize output_size,
               Rgba8* output) const;
};

namespace kernels {

struct DevelopFilm {
  ImageSize film_size;
  std::span<const FilmPixel> film;
  DisplaySettings display;
  ImageSize size;
  Rgba8* output;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (film.empty()) {
      output[index] = {};
    } else {
      const Vec3 radiance = film_size == size ? FilmPixel(film[index]).mean() : stretched(index);
      output[index] = to_display(radiance, display);
    }
  }

  GLIMMER_HD Vec3 stretched(uint32_t index) const {
    const uint32_t row = index / size.width;
    const Vec2 scale = Vec2(film_size.width, film_size.height) / Vec2(size.width, size.height);
    const Vec2 position = glm::max((Vec2(index % size.width, row) + 0.5f) * scale - 0.5f, 0.0f);
    const glm::uvec2 corner(position);
    const Vec2 weight = position - Vec2(corner);
    return mix(mix(at(corner.x, corner.y), at(corner.x + 1, corner.y), weight.x),
               mix(at(corner.x, corner.y + 1), at(corner.x + 1, corner.y + 1), weight.x), weight.y);
  }

  GLIMMER_HD Vec3 at(uint32_t x, uint32_t y) const {
    return film[size_t{min(y, film_size.height - 1)} * film_size.width + min(x, film_size.width - 1)].mean();
  }
};

}  // namespace kernels
}  // namespace glimmer
