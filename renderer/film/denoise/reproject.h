#pragma once

#include "glimmer/film/denoise/frame_step.h"
#include "glimmer/film/denoise/reprojection.h"
#include "glimmer/film/denoise/stages.h"

namespace glimmer::kernels {

/// Adds to each estimate what the frame before knew of the same spot. That only fills up to a number of
/// samples, so it drops out altogether once the picture has rested for as long.
///
/// It takes one pixel of the past, and keeps track of how far off that is. Interpolating among four in every
/// frame would soon blur the edges of shadows by several pixels.
struct Reproject {
  static constexpr float kFewestSamples = 3.0f;
  static constexpr float kMostSamples = 32.0f;
  /// A video is steady only if it blends this many frames, however many samples those are.
  static constexpr float kFramesOfAVideo = 6.0f;
  /// The changes of the light are not measured on what moves, and are missed on what is thin.
  static constexpr float kSamplesIfMoving = 12.0f;
  static constexpr float kSamplesIfEdited = 4.0f;

  std::span<const GuidePixel> guides;
  float samples;
  std::span<const Estimate> input;
  DenoiserFrame past;
  DenoiserFrame now;
  FrameStep step;
  bool is_shadow;  ///< The estimates are shares of the light, which no gain changes.

  GLIMMER_HD void operator()(uint32_t index) const {
    const GuidePixel own = guides[index];
    const Estimate fresh = now.estimates[index] = input[index];
    const bool is_usable = fresh.is_usable() && own.hits > 0;
    const Vec2 jitter = step.jitter.value_or(Vec2(0.0f)) / samples;
    now.surfaces[index] = is_usable ? SurfaceKey(own.position, own.normal) : SurfaceKey();
    now.lineages[index] = {samples, kNone, jitter};
    if (!is_usable || past.surfaces.empty() || samples >= kMostSamples) return;

    const Reprojection reprojection{now.camera, past.camera};
    const auto place = reprojection.find(now.center(index), own);
    const Lineage found = place ? find_source(own, place->point) : Lineage{};
    if (found.source == kNone) return;
    const LightChange change = step.changes.at(past.center(found.source));
    const Vec3 gain = is_shadow ? Vec3(1.0f) : change.gain;
    const Estimate stored = past.estimates[found.source];
    const Estimate history{gain * stored.mean, square(luminance(gain)) * stored.mean_square};
    if (step.changes.pixels && found.samples >= kFewestSamples && has_left(history, index)) return;

    const float borrowed = min(found.samples, min(most_samples(own, reprojection) - samples,
                                                  samples_of_frame() * change.most_samples()));
    if (!(borrowed > 0.0f)) return;
    const float share = borrowed / (borrowed + samples);
    now.estimates[index] = {mix(fresh.mean, history.mean, share),
                            glm::mix(fresh.mean_square, history.mean_square, share)};
    now.lineages[index] = {samples + borrowed, has_left_outline(index, found.source) ? kNone : found.source,
                           glm::mix(jitter, found.offset, share)};
  }

  /// The network shades a pixel at an outline as a blend of both sides. If that result outlived the outline,
  /// a moving object would leave a row of faint lines behind it.
  GLIMMER_HD bool has_left_outline(uint32_t index, uint32_t source) const {
    const auto past_surface = [&](uint32_t tap) { return past.surfaces[tap]; };
    const auto present_surface = [&](uint32_t tap) {
      return input[tap].is_usable() && guides[tap].hits > 0 ? SurfaceKey(guides[tap].position, Vec3(0.0f))
                                                            : SurfaceKey();
    };
    return is_at_outline(past, source, past_surface) && !is_at_outline(now, index, present_surface);
  }

  template <class SurfaceAt>
  GLIMMER_HD static bool is_at_outline(const DenoiserFrame& frame, uint32_t index, SurfaceAt surface_at) {
    constexpr float kLeastStep = 0.05f;  // As a share of the depth.
    const float depth = frame.camera.depth(surface_at(index).position());
    bool is_found = false;
    GLIMMER_UNROLL
    for (int place = 1; place < 9; place += 2) {
      const uint32_t tap = frame.index(frame.position(index) + glm::ivec2(place % 3 - 1, place / 3 - 1));
      if (tap == kNone) continue;
      const SurfaceKey other = surface_at(tap);
      is_found |= other.empty() ||
                  std::abs(frame.camera.depth(other.position()) - depth) > kLeastStep * std::abs(depth);
    }
    return is_found;
  }

  /// The limits on lag are for frames of one sample, and grow with those of a video's frames.
  GLIMMER_HD float samples_of_frame() const { return step.is_video ? samples : 1.0f; }

  GLIMMER_HD float most_samples(const GuidePixel& own, const Reprojection& reprojection) const {
    float frames = max(reprojection.frames_alike(own), kFewestSamples);
    if (own.motion != Vec3(0.0f)) frames = min(frames, kSamplesIfMoving);
    if (own.is_edited) frames = min(frames, 1.0f + kSamplesIfEdited * square(own.diffuse));
    return min(frames * samples_of_frame(), max(kFramesOfAVideo * samples_of_frame(), kMostSamples));
  }

  /// Whether a pixel's light, and that of those beside it, is now far from what it was. That catches the
  /// changes to caustics and to the ground's shadow, which are not measured.
  GLIMMER_HD bool has_left(const Estimate& history, uint32_t index) const {
    constexpr float kDeviations = 2.0f;
    constexpr float kLeastChange = 0.1f;
    const float mean = luminance(history.mean);
    const float reach =
        kDeviations * std::sqrt(max(history.mean_square - square(mean), 0.0f)) + kLeastChange * mean;
    float lowest = kInfinity;
    float highest = 0.0f;
    for_each_around(now.size, index, 1, 1, [&](uint32_t tap) {
      if (!input[tap].is_usable()) return;
      lowest = min(lowest, luminance(input[tap].mean));
      highest = max(highest, luminance(input[tap].mean));
    });
    return lowest > mean + reach || highest < mean - reach;
  }

  /// Of the past pixels around a point that showed the same surface, the one whose samples lay nearest to it.
  GLIMMER_HD Lineage find_source(GuidePixel own, Vec2 point) const {
    if (!own.is_distorted) own.position += own.motion;
    const EdgeStop edge_stop = past.edge_stop(own, {.turn = 0.1f, .rise = 3.0f});
    const Vec2 position = point * Vec2(past.size.width, past.size.height) - 0.5f;
    Lineage best{.offset = Vec2(kInfinity)};
    for (int place = 0; place < 9; ++place) {
      const Vec2 tap = floor(position + 0.5f) + Vec2(place % 3 - 1, place / 3 - 1);
      const uint32_t index = past.index(tap);
      if (index == kNone) continue;
      const Lineage other = past.lineages[index];
      const Vec2 offset = tap + other.offset - position;
      if (dot(offset, offset) < dot(best.offset, best.offset) && !past.surfaces[index].empty() &&
          edge_stop.difference(past.surfaces[index]) <= 1.0f)
        best = {other.samples, index, offset};
    }
    // A coarse picture's samples are shared by all the pixels that each of its own has become.
    best.samples *= min(static_cast<float>(past.surfaces.size()) / now.surfaces.size(), 1.0f);
    return best;
  }
};

}  // namespace glimmer::kernels
