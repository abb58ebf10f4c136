// The two unbiased trackers of a Passage: one finds a path's next collision, and one what is left of a shadow
// ray's light. In a grid, both stop at random against the majorant and see how much of it is real.
#pragma once

#include "glimmer/math/sobol.h"
#include "glimmer/shading/media/grid_walk.h"

namespace glimmer {

/// The random numbers for crossing one medium. The first depth, which matters most, is stratified.
class TrackingDice {
 public:
  /// Every medium gets a dimension of its own, made from `family` and far from those of surfaces.
  GLIMMER_HD TrackingDice(const SobolSampler& sampler, uint32_t family)
      : sampler_(sampler), family_(family) {}

  GLIMMER_HD void begin(uint32_t instance) {
    const Vec2 u = sampler_.get2(1u << 30 | hash(hash(family_), instance) >> 2);
    random_ = Random(hash(float_bits(u.x), float_bits(u.y)));
    depth_ = to_depth(u.x);
  }

  /// The optical depth that is left before the next stop.
  GLIMMER_HD float depth() const { return depth_; }
  GLIMMER_HD void spend(float depth) { depth_ = max(depth_ - depth, 0.0f); }
  GLIMMER_HD void draw_depth() { depth_ = to_depth(uniform()); }
  GLIMMER_HD float uniform() { return random_.uniform(); }

 private:
  GLIMMER_HD static float to_depth(float u) { return -std::log(1.0f - u); }

  SobolSampler sampler_;
  uint32_t family_;
  Random random_{0};
  float depth_ = 0.0f;
};

/// Delta tracking. Each medium offers a collision and the nearest wins. One colour, the hero, decides all
/// that happens; the others are weighed by how likely they were to decide the same, with the balance
/// heuristic.
class FreeFlight {
 public:
  /// The hero is chosen in proportion to `throughput`, so that the sum of its colours never grows.
  GLIMMER_HD FreeFlight(const TrackingDice& dice, Vec3 throughput, float u_hero, float end)
      : dice_(dice), odds_(magnitudes(throughput)), end_(end) {
    const float chosen = u_hero * sum(odds_);
    if (chosen >= odds_.x) hero_ = chosen < odds_.x + odds_.y || odds_.z == 0.0f ? 1 : 2;
  }

  /// The collision's distance, if there is one.
  GLIMMER_HD float end() const { return end_; }
  /// Of the medium that it collided in; null if it got through.
  GLIMMER_HD const MaterialParameters* material() const { return material_; }
  /// Where it collided, relative to the material's own.
  GLIMMER_HD float density() const { return grid_ ? GridMedium(*grid_, *material_).thickness(point_) : 1.0f; }

  GLIMMER_HD Collision collision() const {
    return grid_ ? GridMedium(*grid_, *material_).collision(point_) : Collision(*material_);
  }

  /// What to multiply the throughput by, before any albedo. In grey media it is 1.
  GLIMMER_HD Vec3 weight() const { return likelihood_ * (sum(odds_) / sum(odds_ * likelihood_)); }

  GLIMMER_HD void begin(uint32_t instance) { dice_.begin(instance); }

  GLIMMER_HD void cross(const MaterialParameters& material, float from, float to) {
    const Vec3 rates = extinction(material);
    const float rate = component(rates, hero_);
    const bool collides = dice_.depth() < rate * (to - from);
    const float distance = collides ? dice_.depth() / rate : to - from;
    likelihood_ *= exp((rate - rates) * distance);
    dice_.spend(rate * distance);
    if (collides) collide(material, from + distance, rates / rate, nullptr);
  }

  GLIMMER_HD void cross(GridWalk& walk) {
    for (; walk.advance(dice_.depth()); dice_.draw_depth()) {
      const Vec3 real = walk.real_share();
      const float chance = component(real, hero_);
      if (dice_.uniform() < chance) {
        point_ = walk.point();
        return collide(walk.medium().material(), walk.distance(), real / chance, &walk.medium().grid());
      }
      likelihood_ *= (1.0f - real) / (1.0f - chance);
    }
  }

 private:
  GLIMMER_HD void collide(const MaterialParameters& material, float distance, Vec3 likelihood,
                          const GridView* grid) {
    end_ = min(distance, end_);
    likelihood_ *= likelihood;
    material_ = &material;
    grid_ = grid;
  }

  TrackingDice dice_;
  Vec3 odds_;
  uint32_t hero_ = 0;
  Vec3 likelihood_{1.0f};  ///< Of all that has happened, for each colour, over the hero's.

  float end_;
  const MaterialParameters* material_ = nullptr;
  const GridView* grid_ = nullptr;
  Vec3 point_{0.0f};
};

/// Exact in even media, and ratio tracking in grids (Novák et al. 2014).
class Transmittance {
 public:
  GLIMMER_HD Transmittance(const TrackingDice& dice, float end) : dice_(dice), end_(end) {}

  GLIMMER_HD Vec3 share() const { return share_; }

  GLIMMER_HD float end() const { return share_ == Vec3(0.0f) ? 0.0f : end_; }
  GLIMMER_HD void begin(uint32_t instance) { dice_.begin(instance); }

  GLIMMER_HD void cross(const MaterialParameters& material, float from, float to) {
    share_ *= uncollided_share(material, to - from);
  }

  GLIMMER_HD void cross(GridWalk& walk) {
    for (; share_ != Vec3(0.0f) && walk.advance(dice_.depth()); dice_.draw_depth()) {
      share_ *= 1.0f - walk.real_share();
      const float survival = max_component(share_) / kFaintest;
      if (survival < 1.0f) share_ = dice_.uniform() < survival ? share_ / survival : Vec3(0.0f);
    }
  }

 private:
  /// Fainter light plays Russian roulette, which is what ends the walk in a thick medium.
  static constexpr float kFaintest = 0.05f;

  TrackingDice dice_;
  float end_;
  Vec3 share_{1.0f};
};

}  // namespace glimmer
