// The denoiser's kernels, after Schied et al., "Spatiotemporal Variance-Guided Filtering" (2017).
#pragma once

#include <span>

#include "glimmer/film/denoise/edge_stop.h"
#include "glimmer/math/image.h"
#include "glimmer/scene/camera_rays.h"

namespace glimmer {

/// What a pixel's samples say of a quantity that should be smooth across a surface.
struct alignas(16) Estimate {
  Vec3 mean{0.0f};
  float mean_square = -1.0f;  ///< Of the luminance. Negative for a pixel that is not to be denoised.

  GLIMMER_HD bool is_usable() const { return mean_square >= 0.0f; }
};

/// The same on its way through the filter.
struct alignas(16) Filtered {
  Vec3 value{0.0f};
  float variance =
      0.0f;  ///< Of the value's luminance. The learned filter keeps its hidden state here instead.
};

/// Where an estimate's samples come from.
struct alignas(16) Lineage {
  float samples = 0.0f;     ///< What it is worth, with those of earlier frames.
  uint32_t source = kNone;  ///< The pixel of the frame before whose filtered result still serves.
  Vec2 offset{0.0f};        ///< Their mean place, in pixels from this one's centre.
};

/// One frame's estimates, with what earlier frames have added to them.
struct DenoiserFrame {
  ImageSize size;
  uint32_t picture_height;  ///< More than its own, if it is a strip.
  CameraRays camera;
  std::span<SurfaceKey> surfaces;
  std::span<Estimate> estimates;
  std::span<Lineage> lineages;

  GLIMMER_HD glm::ivec2 position(uint32_t index) const { return {index % size.width, index / size.width}; }

  /// From (0, 0) at the top left to (1, 1).
  GLIMMER_HD Vec2 center(uint32_t index) const {
    return (Vec2(position(index)) + 0.5f) / Vec2(size.width, size.height);
  }

  /// kNone outside the picture.
  GLIMMER_HD uint32_t index(glm::ivec2 position) const {
    const glm::uvec2 p(position);
    return p.x < size.width && p.y < size.height ? p.y * size.width + p.x : kNone;
  }

  GLIMMER_HD EdgeStop edge_stop(const GuidePixel& own, EdgeTolerance tolerance) const {
    return {own, camera.height_at(own.position) / static_cast<float>(picture_height), tolerance};
  }
};

/// How one round of the filter weighs its 5x5 taps.
struct AtrousShape {
  int step;    ///< Pixels between taps.
  float near;  ///< The weight of the rows and columns beside the middle ones...
  float far;   ///< ...and of the outer ones.
  EdgeTolerance tolerance;
  float deviations;  ///< How far values may differ, in standard deviations of their noise.
  /// And further, as a share of their sum at one sample, since few samples may hide their noise.
  float ratio;
};

namespace kernels {

/// Dims a pixel that is far brighter than nearly all those around it. The filter could only spread such a
/// sample into a patch. As samples add up, rare light reaches the neighbours too, and is then left alone. A
/// glint that many of a pixel's samples agree on is no noise, and bypasses the filter.
struct DimFireflies {
  static constexpr int kRadius = 8;
  static constexpr float kMostExcess = 4.0f;

  static constexpr float kSamplesOfAGlint = 4.0f;

  /// The sun's glints on water come in clusters, whose pixels vouch for each other. From this many samples
  /// on, a spot that is this small and this much brighter than what lies around it is a glint too.
  static constexpr float kSamplesToSeeSpots = 32.0f;
  static constexpr int kSpotRadius = 4;
  static constexpr float kSpotExcess = 16.0f;

  DenoiserFrame view;
  float samples;
  std::span<Estimate> output;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Estimate own = view.estimates[index];
    const float brightness = luminance(own.mean);
    const float scale = own.is_usable() ? dimming(index, brightness) : 1.0f;
    const bool is_glint =
        (scale < 1.0f && samples * square(brightness) > kSamplesOfAGlint * own.mean_square) ||
        (samples >= kSamplesToSeeSpots && is_bright_spot(index, scale * brightness));
    output[index] = is_glint ? Estimate{} : Estimate{scale * own.mean, square(scale) * own.mean_square};
  }

  /// Whether it outshines all but one of eight pixels on a ring around it.
  GLIMMER_HD bool is_bright_spot(uint32_t index, float brightness) const {
    const glm::ivec2 center = view.position(index);
    int outshone = 0;
    int taps = 0;
    for (int place = 0; place < 9; ++place) {
      const uint32_t tap = view.index(center + kSpotRadius * glm::ivec2(place % 3 - 1, place / 3 - 1));
      if (tap == kNone || tap == index || !view.estimates[tap].is_usable()) continue;
      const float other = luminance(view.estimates[tap].mean);
      ++taps;
      // Where the light is so rare that pixels are black, those that have found it must share it.
      outshone += other > 0.0f && kSpotExcess * other < brightness ? 1 : 0;
    }
    return outshone >= 3 && outshone + 1 >= taps;
  }

  /// The limit follows the fourth brightest neighbour, so that a few fireflies do not vouch for each other.
  GLIMMER_HD float dimming(uint32_t index, float brightness) const {
    // The nearest neighbours clear most pixels, which spares them the wide search.
    if (kMostExcess * fourth_brightest<1>(index, brightness) >= brightness) return 1.0f;
    const float to_limit = kMostExcess * fourth_brightest<kRadius>(index, brightness) / brightness;
    // The further beyond the limit a sample is, the less it says of the pixel, and the nearer to that
    // neighbour it is brought.
    return to_limit < 1.0f ? to_limit * glm::mix(1.0f / kMostExcess, 1.0f, std::sqrt(to_limit)) : 1.0f;
  }

  /// It stops once the result is high enough to clear a pixel of this brightness.
  template <int Radius>
  GLIMMER_HD float fourth_brightest(uint32_t index, float brightness) const {
    const glm::ivec2 center = view.position(index);
    Vec4 brightest(0.0f);  // In falling order.
    for (int row = 0; row <= 2 * Radius && kMostExcess * brightest.w < brightness; ++row) {
      const int y = row % 2 == 0 ? row / 2 : -(row + 1) / 2;
      GLIMMER_UNROLL
      for (int x = -Radius; x <= Radius; ++x) {
        const uint32_t tap = view.index(center + glm::ivec2(x, y));
        const Estimate other = tap == kNone || tap == index ? Estimate{} : view.estimates[tap];
        const float value = other.is_usable() ? luminance(other.mean) : 0.0f;
        brightest = glm::max(brightest, glm::min(Vec4(value), Vec4(kInfinity, Vec3(brightest))));
      }
    }
    return brightest.w;
  }
};

/// Judges each estimate's noise. A few samples say little of their own variance, so neighbours pool theirs;
/// and one sample says nothing, so then the differences between neighbours stand in for it.
struct EstimateVariance {
  static constexpr int kRadius = 2;

  std::span<const GuidePixel> guides;
  DenoiserFrame view;
  EdgeTolerance tolerance;
  std::span<Filtered> output;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Vec3 mean = view.estimates[index].mean;
    output[index] = {mean, view.surfaces[index].empty() ? 0.0f : variance(index)};
  }

  GLIMMER_HD float variance(uint32_t index) const {
    const EdgeStop edge_stop = view.edge_stop(guides[index], tolerance);
    const glm::ivec2 center = view.position(index);
    Vec3 sums(0.0f);
    float total = 0.0f;
    for (int y = -kRadius; y <= kRadius; ++y) {
      GLIMMER_UNROLL
      for (int x = -kRadius; x <= kRadius; ++x) {
        const uint32_t tap = view.index(center + glm::ivec2(x, y));
        if (tap == kNone) continue;
        const SurfaceKey surface = view.surfaces[tap];
        const Estimate estimate = view.estimates[tap];
        if (surface.empty()) continue;
        const float weight = std::exp(-edge_stop.difference(surface));
        const float brightness = luminance(estimate.mean);
        sums += weight * Vec3(brightness, square(brightness), estimate.mean_square);
        total += weight;
      }
    }
    const Vec3 means = sums / total;
    const float samples = view.lineages[index].samples;
    const float between_pixels = max(means.z - square(means.x), 0.0f) / samples;
    const float within_pixels = max(means.z - means.y, 0.0f) / max(samples - 1.0f, 1.0f);
    return glm::mix(between_pixels, within_pixels, saturate(0.5f * (samples - 1.0f)));
  }
};

/// One round of an a-trous wavelet filter: a sparse blur that stops where surfaces differ, or values do by
/// more than their noise explains. The noise of both pixels counts alike, so a bright outlier gives its
/// neighbours what it loses, and the picture keeps its brightness.
struct AtrousPass {
  static constexpr int kResidentBlocks = 8;
  static constexpr int kRadius = 2;
  /// Beyond a few samples the noise is known well, and there is fine detail to lose, so the rounds grow
  /// strict.
  static constexpr float kFewSamples = 128.0f;
  static constexpr float kFewestDeviations = 2.5f;
  static constexpr float kStrictnessForGloss = 3.0f;  ///< Reflections have detail that no surface tells of.

  std::span<const GuidePixel> guides;
  DenoiserFrame view;
  AtrousShape shape;
  std::span<const Filtered> input;
  std::span<Filtered> output;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Filtered own = input[index];
    output[index] = view.surfaces[index].empty() ? own : blurred(index, own);
  }

  GLIMMER_HD Filtered blurred(uint32_t index, const Filtered& own) const {
    const GuidePixel guide = guides[index];
    const EdgeStop edge_stop = view.edge_stop(guide, shape.tolerance);
    const float samples = view.lineages[index].samples;
    const float ratio = shape.ratio / samples;
    const float deviations =
        min(shape.deviations, max(shape.deviations * kFewSamples / samples, kFewestDeviations));
    const float strictness = 1.0f + kStrictnessForGloss * (1.0f - guide.diffuse);
    const glm::ivec2 center = view.position(index);
    const float brightness = luminance(own.value);
    Filtered sum;
    float total = 0.0f;
    for (int y = -kRadius; y <= kRadius; ++y) {
      GLIMMER_UNROLL
      for (int x = -kRadius; x <= kRadius; ++x) {
        const uint32_t tap = view.index(center + shape.step * glm::ivec2(x, y));
        if (tap == kNone) continue;
        const SurfaceKey surface = view.surfaces[tap];
        const Filtered other = input[tap];
        if (surface.empty()) continue;
        const float other_brightness = luminance(other.value);
        const float noise = square(deviations) * (own.variance + other.variance) +
                            square(ratio * (brightness + other_brightness));
        const float contrast = strictness * square(other_brightness - brightness) / (noise + 1e-30f);
        const float weight = falloff(x) * falloff(y) * std::exp(-edge_stop.difference(surface) - contrast);
        sum = {sum.value + weight * other.value, sum.variance + square(weight) * other.variance};
        total += weight;
      }
    }
    return {sum.value / total, sum.variance / square(total)};
  }

  GLIMMER_HD float falloff(int offset) const {
    if (offset == 0) return 1.0f;
    return offset == 1 || offset == -1 ? shape.near : shape.far;
  }
};

}  // namespace kernels
}  // namespace glimmer
