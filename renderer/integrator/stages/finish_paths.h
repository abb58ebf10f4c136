#pragma once

#include "glimmer/integrator/film.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"

namespace glimmer::kernels {

/// Adds each pixel's samples to the film one by one, so that the sum does not depend on the size of a wave.
struct FinishPaths {
  Wave wave;
  std::span<const PathRadiance> radiance;
  std::span<FilmPixel> film;
  uint32_t* nonfinite_count;

  GLIMMER_HD void operator()(uint32_t pixel) const {
    const uint32_t first = pixel * wave.sample_count;
    FilmPixel& stored = film[wave.film_index(first)];
    glm::dvec3 total = stored.sum;
    float squares = stored.squares;
    for (uint32_t path = first; path < first + wave.sample_count; ++path) {
      const Vec3 sample = PathRadiance(radiance[path]).value;
      if (is_finite(sample)) {
        total += sample;
        squares += square(min(luminance(sample), FilmPixel::kBrightestSquared));
      } else {
        atomic_add(*nonfinite_count, 1);
      }
    }
    stored = {total, wave.first_sample + wave.sample_count, squares};
  }
};

/// Adds each pixel's samples of the backdrop to the film.
struct FinishBackdrop {
  Wave wave;
  std::span<const BackdropPixel> samples;
  std::span<const PathRadiance> lit;
  std::span<BackdropPixel> film;

  GLIMMER_HD void operator()(uint32_t pixel) const {
    BackdropPixel& stored = film[wave.film_index(pixel * wave.sample_count)];
    BackdropPixel mean = stored;
    for (uint32_t index = 0; index < wave.sample_count; ++index) {
      const uint32_t path = pixel * wave.sample_count + index;
      BackdropPixel sample = samples[path];
      sample.lit = lit[path].value;
      mean.blend(sample, 1.0f / static_cast<float>(wave.first_sample + index + 1));
    }
    stored = mean;
  }
};

}  // namespace glimmer::kernels
