// Temporal antialiasing and upscaling, which are one job: each frame's samples lie at other places, so over
// several frames they resolve more than one frame can (Yang et al., "A Survey of Temporal Antialiasing
// Techniques", 2020).
#pragma once

#include <span>

#include "glimmer/film/denoise/frame_step.h"
#include "glimmer/film/denoise/reprojection.h"

namespace glimmer {

/// What is needed to judge whether a pixel's colour still holds in the next frame.
struct PixelPast {
  float samples = 0.0f;     ///< What it is worth.
  float depth = kInfinity;  ///< Of the nearest surface around it...
  float speed = 0.0f;       ///< ...and how many pixels that had moved by itself.
  uint32_t misses = 0;      ///< The frames since a sample met that surface.
};

/// A picture at the size that is shown.
struct UpscaledFrame {
  ImageSize size;
  CameraRays camera;
  std::span<Vec4> colors;  ///< Each with its deviation: how far its samples usually are from it.
  std::span<PixelPast> pasts;
};

namespace kernels {

/// Runs over the pixels that are shown.
struct Upscale {
  static constexpr float kMostSamples = 10.0f;
  /// A longer history is steadier, but where it moves, each frame of it has been interpolated once more.
  static constexpr float kMostSamplesInMotion = 5.0f;
  static constexpr float kSamplesToResolve = 1.5f;
  static constexpr float kDeviations = 1.5f;
  static constexpr float kToleratedRecoloring = 0.04f;
  /// In radians for each frame. A surface that turns into view stretches the colours of its outline over
  /// itself.
  static constexpr float kTurnToDoubt = 0.04f;
  static constexpr float kLongestSmear = 2.0f;  ///< In pixels.

  ImageSize size;  ///< Of the input.
  std::span<const Vec4> input;
  std::span<const GuidePixel> guides;
  float samples;
  float filter_radius;  ///< Of a tent, in pixels that are shown.
  FrameStep step;
  UpscaledFrame past;
  UpscaledFrame now;
  std::span<Vec4> output;

  /// What the present frame says of a pixel.
  struct Samples {
    Vec3 smooth{0.0f};  ///< Interpolated between the input's pixels.
    Vec3 sum{0.0f};     ///< Under the pixel's own filter, which may hold no sample.
    float weight = 0.0f;
    Vec3 lowest{kInfinity};
    Vec3 highest{-kInfinity};
    uint32_t central = 0;
    uint32_t nearest = 0;  ///< To the camera. An edge moves with what is in front.
  };

  /// What the frame before says of it.
  struct History {
    Vec3 color{0.0f};
    float samples = 0.0f;
    float deviation = 0.0f;
  };

  GLIMMER_HD void operator()(uint32_t index) const {
    const Vec2 point =
        (Vec2(index % now.size.width, index / now.size.width) + 0.5f) / Vec2(now.size.width, now.size.height);
    const Samples fresh =
        now.size == size && samples >= kMostSamples ? own_pixel(index) : samples_around(point);
    const GuidePixel front = guides[fresh.nearest];
    PixelPast record = describe(point, front);
    History history;
    if (!past.colors.empty() && samples_for_pixel() < kMostSamples)
      history = recall(point, fresh, front, record);

    // With little history, the few samples under the pixels' own filters would show as a grid of dots.
    const float sharpness = step.jitter ? saturate(history.samples / kSamplesToResolve) : 0.0f;
    const float blurred = (1.0f - sharpness) * samples_for_pixel();
    const float weight = history.samples + sharpness * fresh.weight + blurred;
    const Vec3 color =
        history.samples == 0.0f
            ? fresh.smooth
            : (history.samples * history.color + sharpness * fresh.sum + blurred * fresh.smooth) / weight;
    // A colour beyond all the samples may be a ghost, which must not earn itself the slack to stay.
    const Vec3 within = glm::clamp(color, fresh.lowest, fresh.highest);
    const float deviation = max_component(magnitudes(Vec3(input[fresh.central]) - within));
    record.samples = weight;
    now.colors[index] = {color, glm::mix(history.deviation, deviation, 1.0f / (1.0f + history.samples))};
    now.pasts[index] = record;
    output[index] = {color, 1.0f};
  }

  /// How many of this frame's samples each pixel gets, on average.
  GLIMMER_HD float samples_for_pixel() const {
    return samples * (static_cast<float>(input.size()) / static_cast<float>(output.size()));
  }

  GLIMMER_HD Samples own_pixel(uint32_t index) const {
    const Vec3 color = input[index];
    return {color, samples * color, samples, color, color, index, index};
  }

  GLIMMER_HD Samples samples_around(Vec2 point) const {
    const Vec2 sides(size.width, size.height);
    const Vec2 position = point * sides - 0.5f - step.jitter.value_or(Vec2(0.0f));
    const Vec2 center = glm::clamp(floor(position + 0.5f), Vec2(0.0f), sides - 1.0f);
    const Vec2 scale = Vec2(now.size.width, now.size.height) / sides;
    Samples result;
    result.central = result.nearest =
        static_cast<uint32_t>(center.y) * size.width + static_cast<uint32_t>(center.x);
    float least_distance = guides[result.nearest].distance;
    float smooth_weight = 0.0f;
    GLIMMER_UNROLL
    for (int place = 0; place < 9; ++place) {
      const Vec2 tap = center + Vec2(place % 3 - 1, place / 3 - 1);
      if (tap.x < 0.0f || tap.y < 0.0f || tap.x >= sides.x || tap.y >= sides.y) continue;
      const uint32_t index = static_cast<uint32_t>(tap.y) * size.width + static_cast<uint32_t>(tap.x);
      const Vec3 color = input[index];
      const float wide = tent(tap - position) + (place == 4 ? 1e-6f : 0.0f);
      const float narrow = tent((tap - position) * scale / filter_radius) / square(filter_radius);
      result.smooth += wide * color;
      smooth_weight += wide;
      result.sum += narrow * color;
      result.weight += narrow;
      result.lowest = glm::min(result.lowest, color);
      result.highest = glm::max(result.highest, color);
      if (guides[index].distance < least_distance) result.nearest = index;
      least_distance = min(least_distance, guides[index].distance);
    }
    result.smooth =
        now.size == size && !step.jitter ? Vec3(input[result.central]) : result.smooth / smooth_weight;
    return result;
  }

  GLIMMER_HD static float tent(Vec2 offset) {
    return max(1.0f - std::abs(offset.x), 0.0f) * max(1.0f - std::abs(offset.y), 0.0f);
  }

  GLIMMER_HD PixelPast describe(Vec2 point, const GuidePixel& front) const {
    if (!is_finite(front.distance)) return {};
    const Ray ray = now.camera.ray(point);
    const Vec3 position = ray.origin + front.distance * ray.direction;
    return {
        .depth = now.camera.depth(position),
        .speed = length(front.motion) * static_cast<float>(now.size.height) / now.camera.height_at(position)};
  }

  /// What the pixel showed, as far as that can still be right. It may correct the record's depth.
  GLIMMER_HD History recall(Vec2 point, const Samples& fresh, const GuidePixel& front,
                            PixelPast& record) const {
    const Reprojection reprojection{now.camera, past.camera};
    auto place = reprojection.find(point, front);
    if (!place) return {};
    if (const PixelPast behind = past_at(place->point); has_missed(behind, place->depth, record.speed)) {
      record = {.depth = behind.depth, .misses = behind.misses + 1};
      place = reprojection.find(point, {.distance = now.camera.distance_to_depth(point, behind.depth)});
      if (!place) return {};
    }
    const Vec2 position = place->point * Vec2(past.size.width, past.size.height);
    const PixelPast before = past_at(place->point);
    const LightChange change = step.changes.at(place->point);
    const bool is_edited = front.is_edited || guides[fresh.central].is_edited;
    const float slip = slip_between(before, place->depth, record.speed);

    // A thin line escapes all the samples around it in some frames. So a pixel whose samples have always
    // varied may stay that much further from them, unless there is reason to doubt it.
    const float trust = is_edited ? 0.0f
                                  : saturate(1.0f - square(slip)) * saturate(1.0f - 4.0f * change.rest) *
                                        saturate(1.0f - reprojection.view_turn(front) / kTurnToDoubt);
    const Vec4 stored = interpolate_past(position);
    const float deviation = trust * stored.w;
    const Vec3 slack(kDeviations * deviation);
    const Vec3 color = glm::clamp(change.gain * Vec3(stored), glm::max(fresh.lowest - slack, 0.0f),
                                  glm::max(fresh.highest + slack, 0.0f));

    const float density = min(static_cast<float>(past.colors.size()) / now.colors.size(), 1.0f);
    float frames = max(reprojection.frames_alike(guides[fresh.central]), 1.0f);
    frames = min(frames, min(kLongestSmear / max(slip, 1e-6f), change.most_samples()));
    if (is_edited) frames = min(frames, min(kToleratedRecoloring / max(change.recoloring, 1e-6f), 2.0f));
    const float travel = distance(position, point * Vec2(past.size.width, past.size.height));
    const float limit = glm::mix(kMostSamples, kMostSamplesInMotion, saturate(2.0f * travel));
    const float most = min(max(limit - (step.jitter ? fresh.weight : samples_for_pixel()), 0.0f),
                           frames * min(samples_for_pixel(), 1.0f));
    return {color, min(density * before.samples, most), deviation};
  }

  GLIMMER_HD PixelPast past_at(Vec2 point) const { return past.pasts[pixel_under(past.size, point)]; }

  /// Whether the pixel may still show something thin in front, which this frame's samples have passed by. It
  /// must go on moving with that, or a wire would be smeared by its background's motion.
  GLIMMER_HD bool has_missed(const PixelPast& before, float expected_depth, float speed) const {
    constexpr uint32_t kMostMisses = 4;
    constexpr float kMostSlip = 0.7f;
    return before.depth < 0.9f * expected_depth && before.misses < kMostMisses && before.speed == 0.0f &&
           slip_between(before, expected_depth, speed) < kMostSlip;
  }

  /// If the pixel was nearest to another surface than it is now: by how many pixels the two have moved apart.
  GLIMMER_HD float slip_between(const PixelPast& before, float expected_depth, float speed) const {
    const float nearness = std::abs(1.0f / before.depth - 1.0f / expected_depth);
    if (nearness * min(before.depth, expected_depth) < 0.05f || !(nearness > 0.0f))
      return 0.5f * std::abs(before.speed - speed);
    const float turn =
        now.camera.is_orthographic()
            ? std::abs(before.depth - expected_depth) * Reprojection{now.camera, past.camera}.view_turn({})
            : distance(now.camera.eye(), past.camera.eye()) * nearness;
    return min(turn * static_cast<float>(now.size.height) / now.camera.unit_height(), 1e6f) +
           max(before.speed, speed);
  }

  /// By cubic convolution, since a picture that is interpolated linearly in every frame soon blurs.
  GLIMMER_HD Vec4 interpolate_past(Vec2 position) const {
    const Vec2 corner = floor(position - 0.5f);
    const Vec4 columns = cubic_weights(position.x - 0.5f - corner.x);
    const Vec4 rows = cubic_weights(position.y - 0.5f - corner.y);
    const auto at = [](float first, int offset, uint32_t side) {
      return static_cast<uint32_t>(
          clamp(static_cast<int>(first) + offset - 1, 0, static_cast<int>(side) - 1));
    };
    Vec4 total(0.0f);
    Vec4 lowest(kInfinity);
    GLIMMER_UNROLL
    for (int y = 0; y < 4; ++y) {
      GLIMMER_UNROLL
      for (int x = 0; x < 4; ++x) {
        const Vec4 color = past.colors[at(corner.y, y, past.size.height) * past.size.width +
                                       at(corner.x, x, past.size.width)];
        total += rows[y] * columns[x] * color;
        if (x > 0 && x < 3 && y > 0 && y < 3) lowest = glm::min(lowest, color);
      }
    }
    // Beside a lamp, the negative lobes would leave a black ring.
    return glm::max(total, lowest);
  }

  /// Keys's kernel. With deeper lobes than these, stripes grow from frame to frame.
  GLIMMER_HD static Vec4 cubic_weights(float t) {
    constexpr float kDepth = 0.65f;
    const auto inner = [](float x) { return 1.0f + x * x * ((2.0f - kDepth) * x - (3.0f - kDepth)); };
    const float s = 1.0f - t;
    return {-kDepth * t * s * s, inner(t), inner(s), -kDepth * s * t * t};
  }
};

}  // namespace kernels
}  // namespace glimmer
