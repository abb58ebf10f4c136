#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/math/image.h"

namespace glimmer {

struct alignas(16) FilmPixel {
  /// Anything brighter counts as this much when it is squared, so that sums of squares stay finite.
  static constexpr float kBrightestSquared = 1e12f;

  glm::dvec3 sum;  ///< A float sum would drift by 0.1% over a million samples.
  uint32_t samples;
  float squares;  ///< The sum of the squared luminances, from which the denoiser judges the noise.

  GLIMMER_HD Vec3 mean() const { return samples > 0 ? Vec3(sum) / static_cast<float>(samples) : Vec3(0.0f); }
};

/// What a pixel sees of the backdrop, as means over its samples. A running mean of ones is exactly one, and a
/// ground that nothing shadows has `lit` exactly equal to `unshadowed`; so the backdrop keeps its very
/// colour.
struct BackdropPixel {
  Vec3 open{0.0f};         ///< The share of the pixel that sees past the scene and the ground.
  Vec3 ground{0.0f};       ///< The share that sees the ground.
  Vec3 environment{0.0f};  ///< The light that both would get from the environment.
  Vec3 unshadowed{0.0f};   ///< The ground's irradiance if the scene were absent.
  Vec3 lit{0.0f};          ///< Its irradiance as it is.

  GLIMMER_HD void blend(const BackdropPixel& sample, float weight) {
    open += weight * (sample.open - open);
    ground += weight * (sample.ground - ground);
    environment += weight * (sample.environment - environment);
    unshadowed += weight * (sample.unshadowed - unshadowed);
    lit += weight * (sample.lit - lit);
  }

  /// How much of the background shows, shadows included.
  GLIMMER_HD Vec3 share() const {
    const Vec3 shadow = (unshadowed - lit) / max(unshadowed, Vec3(1e-30f));
    return open + ground * (1.0f - shadow);
  }

  GLIMMER_HD Vec3 environment_color() const { return environment / max(open + ground, Vec3(1e-30f)); }
};

/// The samples gathered so far, in device memory.
struct Film {
  ImageSize size;
  Buffer<FilmPixel> pixels;
  Buffer<BackdropPixel> backdrop;  ///< Empty unless the backdrop is kept apart.

  /// Makes it black, at this size.
  void reset(const Device& device, ImageSize new_size, bool with_backdrop);
};

}  // namespace glimmer
