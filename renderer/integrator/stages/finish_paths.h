#pragma once

#include "glimmer/film/film.h"
#include "glimmer/integrator/light_paths/caustic_memory.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"

namespace glimmer::kernels {

/// Adds each pixel's samples to the film one by one, so that the sum does not depend on the size of a wave.
struct FinishPaths {
  Wave wave;
  uint32_t first_pixel;
  std::span<const PathRadiance> radiance;
  std::span<const BackdropPixel> backdrop_samples;  ///< Empty unless the backdrop is kept apart.
  CausticMemory caustics;
  std::span<LightPixel> film;
  std::span<BackdropPixel> backdrop;
  uint32_t* nonfinite_count;

  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t number = first_pixel + item;
    const size_t index = film_index(wave.image, number);
    LightPixel pixel = film[index];
    if (!backdrop_samples.empty()) add_backdrop(number, pixel.samples, backdrop[index]);
    wave.for_each_path(number, [&](uint32_t path) {
      const Vec3 sample = PathRadiance(radiance[path]).value + caustics.finish(number, path);
      ++pixel.samples;
      if (is_finite(sample)) {
        pixel.sum += sample;
        pixel.squares += square(min(luminance(sample), LightPixel::kBrightestSquared));
      } else {
        atomic_add(*nonfinite_count, 1);
      }
    });
    film[index] = pixel;
  }

  /// Its samples weigh as the light's do, or the two would not add up along edges.
  GLIMMER_HD void add_backdrop(uint32_t pixel, uint32_t weight, BackdropPixel& stored) const {
    BackdropPixel mean = weight == 0 ? BackdropPixel{} : stored;
    wave.for_each_path(pixel, [&](uint32_t path) {
      BackdropPixel sample = backdrop_samples[path];
      sample.lit = radiance[wave.ground_sum(path)].value;
      mean.add(sample, ++weight);
    });
    stored = mean;
  }
};

/// Runs before FinishPaths, since its samples must weigh as the light's do.
struct FinishLightParts {
  Wave wave;
  uint32_t first_pixel;
  std::span<const SortedLight> samples;
  std::span<const LightPixel> film;
  std::span<LightPartsPixel> parts;

  GLIMMER_HD void operator()(uint32_t item) const {
    const size_t index = film_index(wave.image, first_pixel + item);
    LightPartsPixel mean = parts[index];
    uint32_t weight = film[index].samples;
    wave.for_each_path(first_pixel + item, [&](uint32_t path) {
      mean.add(is_finite(samples[path].total) ? samples[path].parts : LightPartsPixel{}, ++weight);
    });
    parts[index] = mean;
  }
};

/// As FinishPaths for an AOV, whose waves sample all pixels alike. `Samples` gives the sample of a path.
template <class Pixel, class Samples>
struct FinishPass {
  Wave wave;
  Samples samples;
  std::span<Pixel> pass;
  uint32_t first_pixel;  ///< Of the rows that the pass covers.

  GLIMMER_HD void operator()(uint32_t pixel) const {
    const uint32_t first = pixel * wave.sample_count;
    Pixel& stored = pass[film_index(wave.image, wave.first_lane + pixel) - first_pixel];
    Pixel mean = wave.first_sample == 0 ? Pixel{} : stored;
    for (uint32_t index = 0; index < wave.sample_count; ++index)
      mean.add(samples[first + index], wave.first_sample + index + 1);
    stored = mean;
  }
};

/// Lays the media in front of the surfaces.
struct GuideSamples {
  std::span<const GuidePixel> surfaces;
  std::span<const VolumeSample> volumes;  ///< May be empty.

  /// The sky that shows through a medium is taken away, as it is around it, which leaves the medium's own
  /// light smooth up to its edge. A lamp would leave too much noise behind, so it scales the pixel like an
  /// albedo.
  GLIMMER_HD GuidePixel operator[](uint32_t path) const {
    GuidePixel guide = surfaces[path];
    if (volumes.empty() || volumes[path].opacity == 0.0f) return guide;
    const VolumeSample volume = volumes[path];
    if (guide.hits > 0) {
      guide.albedo += guide.emission;
      guide.emission = Vec3(0.0f);
    }
    guide.albedo = mix(guide.albedo, volume.albedo, volume.opacity);
    guide.emission *= 1.0f - volume.opacity;
    guide.backdrop *= 1.0f - volume.opacity;
    const float share = guide.hits > 0 ? volume.opacity : 1.0f;
    guide.hits = 1;
    guide.normal = mix(guide.normal, volume.normal, share);
    guide.position = mix(guide.position, volume.position, share);
    guide.diffuse *= 1.0f - share;
    // The parallax of what is further counts for less.
    guide.distance = 1.0f / glm::mix(1.0f / guide.distance, 1.0f / max(volume.distance, 1e-20f), share);
    guide.motion *= 1.0f - share;
    guide.spread = share * volume.spread;
    return guide;
  }
};

using FinishGuides = FinishPass<GuidePixel, GuideSamples>;
using FinishSurfaces = FinishPass<SurfacePixel, std::span<const SurfacePixel>>;
using FinishCenters = FinishPass<CenterPixel, std::span<const CenterPixel>>;

}  // namespace glimmer::kernels
