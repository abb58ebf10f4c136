#pragma once

#include "glimmer/scene/texturing/binding.h"
#include "glimmer/scene/texturing/flat_patterns.h"

namespace glimmer {

/// The pattern of a binding's procedure. `p`, `normal` and `width` are in the pattern's own space.
GLIMMER_HD PatternValue pattern_at(const TextureBinding& binding, Vec3 p, Vec3 normal, float width) {
  const float amount = binding.settings.amount;
  const float aspect = binding.placement.size.x / binding.placement.size.y;
  switch (binding.procedure) {
    case Procedure::None:
      break;
    case Procedure::Noise:
      return noise_pattern(p, width, amount);
    case Procedure::Wood:
      return wood_pattern(p, width, amount);
    case Procedure::Marble:
      return marble_pattern(p, width, amount);
    case Procedure::Stone:
      return stone_pattern(p, width, amount);
    case Procedure::Concrete:
      return concrete_pattern(p, width, amount);
    case Procedure::RadialBrushing:
      return radial_brushing_pattern(p, normal, width, amount);
    case Procedure::Grain:
      return grain_pattern(p, width, amount);
    case Procedure::Leather:
      return leather_pattern(p, width, amount);
    case Procedure::Flakes:
      return flakes_pattern(p, normal, width, amount);
    case Procedure::Brushing:
      return brushing_pattern(p, width, amount);
    case Procedure::Weave:
      return weave_pattern(p, amount);
    case Procedure::CarbonFibre:
      return carbon_fibre_pattern(p, width, amount);
    case Procedure::Tiles:
    case Procedure::Bricks:
      return tiles_pattern(p, width, amount, aspect, binding.procedure == Procedure::Bricks ? 0.5f : 0.0f);
    case Procedure::Scratches:
      return scratches_pattern(p, width, amount);
  }
  return {};
}

/// The same within [0, 1], and faded to its mean as its coarsest features become smaller than `width`.
GLIMMER_HD PatternValue filtered_pattern_at(const TextureBinding& binding, Vec3 p, Vec3 normal, float width) {
  const bool has_streaks = binding.procedure == Procedure::Wood || binding.procedure == Procedure::Brushing ||
                           binding.procedure == Procedure::RadialBrushing;
  PatternValue value = pattern_at(binding, p, normal, width);
  value.level = glm::mix(binding.settings.mean, saturate(value.level),
                         detail_left(has_streaks ? 0.25f * width : width));
  return value;
}

/// Fills in the mean of the binding's procedure, which a filtered lookup needs.
TextureBinding with_mean(TextureBinding binding);

/// Brings the placement and the settings into their ranges.
TextureBinding clamp_binding(TextureBinding binding);

}  // namespace glimmer
