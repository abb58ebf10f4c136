#pragma once

#include "glimmer/integrator/guiding/training.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer {

/// The random numbers with which a light is sampled.
struct LightDraw {
  Vec2 choice;
  Vec2 point;
  float density = 1.0f;  ///< Relative to uniform numbers.
};

/// The field's advice to a path at one vertex. By default there is none, and a kernel that makes no other
/// kind compiles without the code for it.
class LocalGuide {
 public:
  LocalGuide() = default;

  /// A vertex, as far as it matters here.
  struct Site {
    Vec3 position;
    Vec3 normal;     ///< Zero in a medium.
    float strength;  ///< The share of the radiance around it that the path would carry to its pixel.
    float breadth;   ///< From 0 for a mirror, which no guide can help, to 1 for a diffuse surface.
  };

  /// A direction that a path has taken.
  struct Step {
    Vec3 direction;
    float pdf;        ///< Zero for a mirror direction.
    float gain;       ///< Its weight, relative to the albedo.
    float usual_pdf;  ///< That of a diffuse surface or of an isotropic medium, to which the field is fitted.
  };

  /// At a path's first vertex, it also estimates the path's importance.
  GLIMMER_HD LocalGuide(const GuideField& field, const Site& site, PathRadiance& path)
      : cell_(&field.cells[field.tree.find(field.tree.address(site.position, site.normal)).cell]),
        breadth_(site.breadth) {
    const CellSummary summary = cell_->summary;
    const PathRadiance so_far = path;
    share_ = summary.share * site.breadth;
    gathered_ = average(so_far.value);
    if (so_far.importance == 0.0f) {
      // All of the pixel's light depends on this vertex, so it plays no roulette.
      path.importance = 1.0f / (gathered_ + site.strength * summary.radiance + field.darkest);
      strength_ = site.strength * path.importance;
      return;
    }
    strength_ = site.strength * so_far.importance;
    worth_ = strength_ * field.roulette_scale * summary.indirect;
  }

  /// Has it note what is sampled from now on.
  GLIMMER_HD void record_in(TrainingVertex& record, CellAddress address) {
    record = {.address = address,
              .strength = strength_,
              .gathered = gathered_,
              .breadth = static_cast<uint8_t>(saturate(breadth_) * UINT8_MAX)};
    record_ = &record;
  }

  /// Moves the numbers toward those that have found light from here.
  GLIMMER_HD LightDraw steer(LightDraw draw, const Lights& lights) const {
    if (!cell_) return draw;
    constexpr float kSide = LightHistogram::kSide;
    // Among many lights, all of the bins go to telling them apart.
    const bool are_many = lights.local.sources.size() > LightHistogram::kSide;
    const auto [point, density] = cell_->lights.sample(
        {lights.has_choice() ? draw.choice.x : draw.point.y, are_many ? draw.choice.y : draw.point.x});
    if (record_) {
      record_->light_bin = static_cast<uint8_t>(LightHistogram::bin_of(point));
      record_->light_density = density;
    }
    if (!lights.has_choice()) return {draw.choice, {point.y, point.x}, density};
    if (!are_many) return {{point.x, draw.choice.y}, {point.y, draw.point.y}, density};
    const float row = std::floor(point.x * kSide);
    return {{min((row + point.y) / kSide, kBelowOne), point.x * kSide - row}, draw.point, density};
  }

  /// Whether the guide chooses the direction, and not the material. It leaves `u` uniform for either.
  GLIMMER_HD bool takes(float& u) const {
    if (share_ == 0.0f) return false;
    const bool is_taken = u < share_;
    u = min(is_taken ? u / share_ : (u - share_) / (1.0f - share_), kBelowOne);
    return is_taken;
  }

  GLIMMER_HD Vec3 sample(Vec2 u) const {
    return from_octahedral(2.0f * cell_->directions.sample(u).point - 1.0f);
  }

  /// The chance that the material chooses the direction.
  GLIMMER_HD float material_share() const { return 1.0f - share_; }

  /// The density with which either of the two gives this direction, if the material alone has `material_pdf`.
  GLIMMER_HD float mixed_pdf(Vec3 direction, float material_pdf) const {
    return share_ == 0.0f ? material_pdf : material_share() * material_pdf + share_ * pdf(direction);
  }

  /// The chance that the path goes on. It follows the noise that ending it would add to its pixel (Vorba and
  /// Krivanek 2016, Rath et al. 2022), and not its throughput, which is lowest on the way to the brightest
  /// light.
  GLIMMER_HD float survival(const Step& step) const {
    constexpr float kLeastSurvival = 0.2f;
    // A glossy surface sees only a part of what its cell does. That may raise its worth, but the histogram is
    // too rough to say that a direction is dark.
    const float promise = share_ > 0.0f ? max(step.gain * pdf(step.direction) / step.usual_pdf, 1.0f) : 1.0f;
    const float chance = clamp(worth_ * promise, kLeastSurvival, 1.0f);
    if (record_) {
      record_->survival = static_cast<uint16_t>(chance * UINT16_MAX);
      record_->direction_bin =
          step.pdf > 0.0f ? static_cast<uint16_t>(bin_of(step.direction)) : TrainingVertex::kNoBin;
    }
    return chance;
  }

 private:
  GLIMMER_HD static uint32_t bin_of(Vec3 direction) {
    return DirectionHistogram::bin_of(0.5f + 0.5f * to_octahedral(direction));
  }

  GLIMMER_HD float pdf(Vec3 direction) const {
    return cell_->directions.density(bin_of(direction)) * octahedral_density(direction);
  }

  const GuideCell* cell_ = nullptr;
  TrainingVertex* record_ = nullptr;
  float breadth_ = 0.0f;
  float share_ = 0.0f;
  float worth_ = 1.0f;     ///< Of the rest of the path, relative to the time that it takes.
  float strength_ = 0.0f;  ///< Relative to the pixel.
  float gathered_ = 0.0f;
};

}  // namespace glimmer
