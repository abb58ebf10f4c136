// From the film to the denoiser's estimates and back. The denoiser gets the light with the albedo divided out
// and the emission taken away, so that it never blurs a texture or the edge of a lamp.
#pragma once

#include "glimmer/film/denoise/stages.h"
#include "glimmer/film/passes.h"

namespace glimmer {

namespace kernels {

/// Gives each pixel that has no complete guide sample the surface of the nearest one that has.
struct FillGuides {
  static constexpr int kRadius = 2;

  ImageSize size;
  std::span<GuidePixel> guides;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (guides[index].complete > 0) return;
    const glm::ivec2 center(index % size.width, index / size.width);
    uint32_t nearest = kNone;
    int least = INT32_MAX;
    for (int y = -kRadius; y <= kRadius; ++y) {
      for (int x = -kRadius; x <= kRadius; ++x) {
        const glm::uvec2 tap(center + glm::ivec2(x, y));
        if (x * x + y * y >= least || tap.x >= size.width || tap.y >= size.height) continue;
        if (guides[tap.y * size.width + tap.x].complete == 0) continue;
        nearest = tap.y * size.width + tap.x;
        least = x * x + y * y;
      }
    }
    if (nearest != kNone) guides[index].take_surface(guides[nearest]);
  }
};

struct EstimateLight {
  LightView film;
  std::span<const GuidePixel> guides;
  uint32_t guide_samples;
  bool are_guides_behind;  ///< The light has had more samples.
  std::span<Estimate> estimates;

  GLIMMER_HD void operator()(uint32_t index) const {
    const LightPixel pixel = film[index];
    const GuidePixel guide = guides[index];
    // Past the guides' last sample, or once a pixel is reweighed, their emission no longer cancels the
    // film's.
    const bool is_mostly_lamp = (are_guides_behind || guide_samples != pixel.samples) &&
                                luminance(guide.emission) > 0.5f * luminance(pixel.mean());
    const bool has_no_light = guide.albedo == Vec3(0.0f);
    const Vec3 light = guide.demodulate(pixel.mean());
    const float mean_square =
        square(luminance(light)) + pixel.sample_variance() / square(luminance(guide.modulation()));
    estimates[index] =
        is_mostly_lamp || has_no_light || !(mean_square < 1e30f) ? Estimate{} : Estimate{light, mean_square};
  }
};

struct EstimateBackdrop {
  std::span<const BackdropPixel> film;
  std::span<const GuidePixel> guides;
  std::span<Estimate> estimates;

  /// A sample sees either all of the background or none, so the mean of the squares is about the mean.
  GLIMMER_HD void operator()(uint32_t index) const {
    const float expected = guides[index].backdrop;
    const Vec3 share = film[index].share() / max(expected, 1e-6f);
    estimates[index] =
        expected > 0.0f ? Estimate{share, max(luminance(share), square(luminance(share)))} : Estimate{};
  }
};

/// What the denoiser made of one kind of estimate. Empty if it did not run.
struct Denoised {
  std::span<const Estimate> estimates;  ///< With what earlier frames have added.
  std::span<const Filtered> results;
  std::span<const Lineage> lineages;

  GLIMMER_HD bool covers(uint32_t index) const { return !results.empty() && estimates[index].is_usable(); }
};

struct ResolveLight {
  /// The denoiser fades out over this range of a pixel's relative error. Its top is one step of 8-bit grey.
  static constexpr float kCleanError = 0.006f;
  static constexpr float kNoisyError = 0.018f;
  /// Fewer samples than this may all agree by chance.
  static constexpr uint32_t kSamplesToTrust = 64;

  LightView film;
  std::span<const GuidePixel> guides;
  Denoised denoised;
  std::span<Vec4> light;

  GLIMMER_HD void operator()(uint32_t index) const {
    const LightPixel pixel = film[index];
    Vec3 color = pixel.mean();
    if (denoised.covers(index)) {
      const Vec3 smooth = max(guides[index].modulate(filtered(index)), Vec3(0.0f));
      color += strength(pixel) * (smooth - color);
    }
    light[index] = {color, 1.0f};
  }

  /// Splats have no albedo to keep their detail from the filter, so some of what it took away is given back,
  /// as a Wiener filter would. Their detail and their noise both come from how much neighbouring splats
  /// differ, so the share depends only on the number of samples.
  GLIMMER_HD Vec3 filtered(uint32_t index) const {
    constexpr float kSamplesOfEqualNoise = 2.0f;
    const Vec3 smooth = denoised.results[index].value;
    if (!guides[index].is_splat) return smooth;
    const float samples = denoised.lineages[index].samples;
    return mix(smooth, denoised.estimates[index].mean, samples / (samples + kSamplesOfEqualNoise));
  }

  GLIMMER_HD static float strength(const LightPixel& pixel) {
    const float brightness = luminance(pixel.mean());
    if (pixel.samples < kSamplesToTrust || brightness <= 0.0f) return 1.0f;
    const float error = std::sqrt(pixel.sample_variance() / static_cast<float>(pixel.samples)) / brightness;
    return saturate((error - kCleanError) / (kNoisyError - kCleanError));
  }
};

/// Gives each pixel its share of the background or, if that is the environment, adds its light.
struct ResolveBackdrop {
  std::span<const BackdropPixel> film;
  std::span<const GuidePixel> guides;
  Denoised denoised;
  std::span<Vec4> light;
  std::span<Vec4> shares;

  GLIMMER_HD void operator()(uint32_t index) const {
    const BackdropPixel pixel = film[index];
    Vec3 share =
        denoised.covers(index) ? denoised.results[index].value * guides[index].backdrop : pixel.share();
    // The filter must not smear the shadow into the margin where it has been faded out.
    if (average(pixel.open + pixel.ground) > 0.9999f) share = max(share, pixel.open);
    if (shares.empty()) {
      light[index] += Vec4(share * pixel.environment_color(), 0.0f);
    } else {
      shares[index] = {share, 0.0f};
    }
  }
};

}  // namespace kernels
}  // namespace glimmer
