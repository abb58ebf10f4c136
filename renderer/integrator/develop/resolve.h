// From the film to the denoiser's estimates and back. The denoiser gets the light with the albedo divided out
// and the emission taken away, so that it never blurs a texture or the edge of a lamp.
#pragma once

#include "glimmer/integrator/denoise/estimate.h"
#include "glimmer/integrator/film.h"
#include "glimmer/integrator/survey/survey_pixel.h"

namespace glimmer {

/// A little is added, since even a black surface reflects something.
GLIMMER_HD Vec3 modulation(const SurveyPixel& pixel) { return pixel.albedo + 0.003f; }

/// Of the luminance of one sample.
GLIMMER_HD float sample_variance(const FilmPixel& pixel) {
  return max(pixel.squares / static_cast<float>(max(pixel.samples, 1u)) - square(luminance(pixel.mean())),
             0.0f);
}

namespace kernels {

struct EstimateLight {
  std::span<const FilmPixel> film;
  std::span<const SurveyPixel> survey;
  uint32_t surveyed;
  std::span<Estimate> estimates;

  GLIMMER_HD void operator()(uint32_t index) const {
    const FilmPixel pixel = film[index];
    const SurveyPixel seen = survey[index];
    // Past the survey's samples, its emission no longer cancels the film's exactly.
    const bool is_mostly_lamp =
        surveyed < pixel.samples && luminance(seen.emission) > 0.5f * luminance(pixel.mean());
    const bool has_no_light = seen.albedo == Vec3(0.0f);
    const Vec3 light = (pixel.mean() - seen.emission) / modulation(seen);
    const float mean_square =
        square(luminance(light)) + sample_variance(pixel) / square(luminance(modulation(seen)));
    estimates[index] =
        is_mostly_lamp || has_no_light || !(mean_square < 1e30f) ? Estimate{} : Estimate{light, mean_square};
  }
};

struct EstimateBackdrop {
  std::span<const BackdropPixel> film;
  std::span<const SurveyPixel> survey;
  std::span<Estimate> estimates;

  /// A sample sees either all of the background or none, so the mean of the squares is about the mean.
  GLIMMER_HD void operator()(uint32_t index) const {
    const float expected = survey[index].backdrop;
    const Vec3 share = film[index].share() / max(expected, 1e-6f);
    estimates[index] =
        expected > 0.0f ? Estimate{share, max(luminance(share), square(luminance(share)))} : Estimate{};
  }
};

/// What the denoiser made of one kind of estimate. Empty if it did not run.
struct Denoised {
  std::span<const Estimate> estimates;
  std::span<const Filtered> results;

  GLIMMER_HD bool covers(uint32_t index) const { return !results.empty() && estimates[index].is_usable(); }
};

struct ResolveLight {
  /// The denoiser fades out over this range of a pixel's relative error. Its top is one step of 8-bit grey.
  static constexpr float kCleanError = 0.006f;
  static constexpr float kNoisyError = 0.018f;
  /// Fewer samples than this may all agree by chance.
  static constexpr uint32_t kSamplesToTrust = 64;

  std::span<const FilmPixel> film;
  std::span<const SurveyPixel> survey;
  Denoised denoised;
  std::span<Vec4> light;

  GLIMMER_HD void operator()(uint32_t index) const {
    const FilmPixel pixel = film[index];
    Vec3 color = pixel.mean();
    if (denoised.covers(index)) {
      const SurveyPixel seen = survey[index];
      const Vec3 smooth = max(denoised.results[index].value * modulation(seen) + seen.emission, Vec3(0.0f));
      color += strength(pixel) * (smooth - color);
    }
    light[index] = {color, 1.0f};
  }

  GLIMMER_HD static float strength(const FilmPixel& pixel) {
    const float brightness = luminance(pixel.mean());
    if (pixel.samples < kSamplesToTrust || brightness <= 0.0f) return 1.0f;
    const float error = std::sqrt(sample_variance(pixel) / static_cast<float>(pixel.samples)) / brightness;
    return saturate((error - kCleanError) / (kNoisyError - kCleanError));
  }
};

/// Gives each pixel its share of the background or, if that is the environment, adds its light.
struct ResolveBackdrop {
  std::span<const BackdropPixel> film;
  std::span<const SurveyPixel> survey;
  Denoised denoised;
  std::span<Vec4> light;
  std::span<Vec4> shares;

  GLIMMER_HD void operator()(uint32_t index) const {
    const BackdropPixel pixel = film[index];
    Vec3 share =
        denoised.covers(index) ? denoised.results[index].value * survey[index].backdrop : pixel.share();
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
