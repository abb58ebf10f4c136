#pragma once

#include "glimmer/shading/media/grid_walk.h"

namespace glimmer {

/// Roughly what a ray sees of the media along it, without noise: for guiding a denoiser and for picking.
struct VolumeAov {
  float opacity = 0.0f;
  // Means over its first collisions.
  Vec3 albedo{0.0f};
  Vec3 emission{0.0f};
  float distance = 0.0f;
  float spread = 0.0f;  ///< The variance of the distance.
  /// The instance that hides most, of those that the ray enters from outside.
  uint32_t instance = kNone;
  float instance_opacity = 0.0f;

  /// Whether the instance counts as what the ray shows: if it hides most of the surface behind it, or has
  /// none there.
  GLIMMER_HD bool is_shown(bool before_surface) const {
    return instance_opacity > (before_surface ? 0.5f : 0.03f);
  }
};

/// Both together, as if the nearer lay wholly in front.
GLIMMER_HD VolumeAov overlay(const VolumeAov& a, const VolumeAov& b) {
  if (!(b.opacity > 0.0f)) return a;
  const Vec2 unhidden =
      a.distance <= b.distance ? Vec2(1.0f, 1.0f - a.opacity) : Vec2(1.0f - b.opacity, 1.0f);
  const float opacity = unhidden.x * a.opacity + unhidden.y * b.opacity;
  const float share = unhidden.y * b.opacity / opacity;
  const Vec2 claims = unhidden * Vec2(a.instance_opacity, b.instance_opacity);
  return {.opacity = min(opacity, 1.0f),
          .albedo = mix(a.albedo, b.albedo, share),
          .emission = mix(a.emission, b.emission, share),
          .distance = glm::mix(a.distance, b.distance, share),
          .spread = glm::mix(a.spread + share * square(b.distance - a.distance), b.spread, share),
          .instance = claims.x >= claims.y ? a.instance : b.instance,
          .instance_opacity = max(claims.x, claims.y)};
}

/// The tracker of a Passage that makes a VolumeAov.
class VolumeAovTracker {
 public:
  GLIMMER_HD explicit VolumeAovTracker(float end) : end_(end) {}

  GLIMMER_HD VolumeAov result() const {
    VolumeAov last = present_;
    last.instance = instance_;
    last.instance_opacity = instance_ == kNone ? 0.0f : last.opacity;
    return overlay(earlier_, last);
  }

  GLIMMER_HD float end() const { return end_; }
  GLIMMER_HD void begin(uint32_t instance) {
    earlier_ = result();
    present_ = {};
    instance_ = instance;
  }

  GLIMMER_HD void cross(const MaterialParameters& material, float from, float to) {
    if (from == 0.0f) instance_ = kNone;
    const float rate = average(extinction(material));
    const float reach = 1.0f / (rate + 2.0f / (to - from));  // Half way if thin, one free path if thick.
    add(rate * (to - from), Collision(material), from + reach, square(reach));
  }

  /// Steps grow with depth, where less and less is seen.
  GLIMMER_HD void cross(GridWalk& walk) {
    constexpr float kFirstStep = 0.02f;
    constexpr float kLongestStep = 0.7f;
    constexpr float kGrowth = 1.08f;
    constexpr float kOpaque = 0.995f;
    if (walk.entry() == 0.0f) instance_ = kNone;
    for (float step = kFirstStep; present_.opacity < kOpaque && walk.advance(step);) {
      const float depth = step * average(walk.real_share());
      if (depth > 0.0f) add(depth, walk.medium().collision(walk.point()), walk.distance(), 0.0f);
      step = min(kGrowth * step, kLongestStep);
    }
  }

 private:
  GLIMMER_HD void add(float depth, const Collision& collision, float distance, float spread) {
    present_ =
        overlay(present_, {1.0f - std::exp(-depth), collision.albedo, collision.emission, distance, spread});
  }

  float end_;
  VolumeAov earlier_;
  VolumeAov present_;  ///< Of the medium that is being crossed.
  uint32_t instance_ = kNone;
};

}  // namespace glimmer
