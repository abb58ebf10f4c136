#pragma once

#include "glimmer/shading/media/grid_walk.h"

namespace glimmer {

/// Roughly what a ray sees of the media along it, without noise: for guiding a denoiser and for picking.
struct Glimpse {
  float opacity = 0.0f;
  // Means over its first collisions.
  Vec3 albedo{0.0f};
  Vec3 emission{0.0f};
  float distance = 0.0f;
  float spread = 0.0f;  ///< The variance of the distance.
  /// The instance that hides most, of those that the ray enters from outside.
  uint32_t instance = kNone;
  float instance_opacity = 0.0f;
};

/// The tracker of a Passage that takes a Glimpse. It ignores how media shadow each other.
class GlimpseTaker {
 public:
  GLIMMER_HD explicit GlimpseTaker(float end) : end_(end) {}

  GLIMMER_HD const Glimpse& glimpse() const { return glimpse_; }

  GLIMMER_HD float end() const { return end_; }
  GLIMMER_HD void begin(uint32_t instance) {
    instance_ = instance;
    clear_ = 1.0f;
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
    constexpr float kHidden = 0.005f;
    if (walk.entry() == 0.0f) instance_ = kNone;
    for (float step = kFirstStep; clear_ > kHidden && walk.advance(step);
         step = min(kGrowth * step, kLongestStep)) {
      const float depth = step * average(walk.real_share());
      if (depth > 0.0f) add(depth, walk.medium().collision(walk.point()), walk.distance(), 0.0f);
    }
  }

 private:
  GLIMMER_HD void add(float depth, const Collision& collision, float distance, float spread) {
    const float stopped = 1.0f - std::exp(-depth);
    const float weight = clear_ * stopped;
    if (!(weight > 0.0f)) return;
    clear_ -= weight;
    total_weight_ += weight;

    Glimpse& seen = glimpse_;
    const float share = weight / total_weight_;
    seen.opacity += (1.0f - seen.opacity) * stopped;
    seen.albedo += share * (collision.albedo - seen.albedo);
    seen.emission += share * (collision.emission - seen.emission);
    seen.spread = (1.0f - share) * (seen.spread + share * square(distance - seen.distance)) + share * spread;
    seen.distance += share * (distance - seen.distance);
    if (instance_ == kNone || 1.0f - clear_ <= seen.instance_opacity) return;
    seen.instance = instance_;
    seen.instance_opacity = 1.0f - clear_;
  }

  float end_;
  Glimpse glimpse_;
  float total_weight_ = 0.0f;
  uint32_t instance_ = kNone;
  float clear_ = 1.0f;  ///< The share of light that the present medium has let through so far.
};

}  // namespace glimmer
