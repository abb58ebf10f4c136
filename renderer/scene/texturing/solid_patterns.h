// The procedures that fill space. A point and the `width` to average over are in units of the pattern's size.
#pragma once

#include "glimmer/scene/texturing/noise.h"

namespace glimmer {

struct PatternValue {
  float level = 0.0f;  ///< From 0 to 1. As a height, 0 is the bottom of a groove or a joint.
  /// At right angles to the grooves or fibres, if it has any. For flakes it is their tilt.
  Vec3 across{0.0f};
};

GLIMMER_HD PatternValue noise_pattern(Vec3 p, float width, float amount) {
  return {0.5f + 0.5f * fractal_noise(p, width, 4, 0.8f * amount)};
}

/// A log along x, with one ring to the unit.
GLIMMER_HD PatternValue wood_pattern(Vec3 p, float width, float amount) {
  const float sway = gradient_noise(p * Vec3(0.011f, 0.06f, 0.06f) + 0.3f);
  const float streaks = gradient_noise(p * Vec3(0.012f, 0.37f, 0.37f) + 7.7f);
  const Vec2 from_pith(p.y + 0.04f * p.x + 9.0f, p.z + 3.0f);
  const float age = length(from_pith) + 7.0f * amount * sway + 0.55f * streaks;
  // A year's wood darkens slowly, and spring ends that at once.
  const float season = glm::fract(age + 0.3f * std::sin(1.1f * age));
  const float late = glm::smoothstep(0.3f, 0.88f, season) * (1.0f - glm::smoothstep(0.88f, 1.0f, season));
  const float pores = gradient_noise(p * Vec3(0.25f, 7.0f, 7.0f)) * detail_left(7.0f * width);
  return {0.62f + 0.2f * streaks - 0.55f * (late - 0.35f) * detail_left(width) + 0.22f * pores};
}

GLIMMER_HD PatternValue marble_pattern(Vec3 p, float width, float amount) {
  const float swirl = fractal_noise(0.8f * p, 0.8f * width, 5);
  const float layers = dot(p, Vec3(0.62f, 0.66f, 0.42f)) + 0.7f * swirl;
  const float crackle = gradient_noise(skewed(1.9f * p) + 0.8f * swirl);
  const float thickness = 0.004f + 0.1f * amount * saturate(0.6f + crackle);
  const auto vein = [&](float distance, float own) {
    return own / (own + 0.5f * width) * std::exp(-std::abs(distance) / (own + 0.5f * width));
  };
  const float veins =
      vein(glm::fract(layers) - 0.5f, thickness) + 0.4f * vein(crackle, 0.06f * amount + 1e-3f);
  return {0.95f - 0.85f * veins + 0.07f * swirl};
}

/// Crystals, as in granite.
GLIMMER_HD PatternValue stone_pattern(Vec3 p, float width, float amount) {
  const float mottle = fractal_noise(0.4f * p, 0.4f * width, 3, 0.9f);
  const float crystal = to_unit_float(voronoi_cell(p + 0.35f * mottle).id);
  return {(crystal < 0.4f * amount ? 0.05f : 0.4f + 0.55f * crystal) + 0.18f * mottle};
}

GLIMMER_HD PatternValue concrete_pattern(Vec3 p, float width, float amount) {
  const float stains = fractal_noise(p, width, 4, 0.7f);
  const float sand = gradient_noise(skewed(90.0f * p)) * detail_left(90.0f * width);
  const float air = gradient_noise(skewed(22.0f * p) + 3.1f) + 0.1f * sand;
  const float pores =
      glm::smoothstep(0.0f, 0.08f, air - (0.9f - 0.45f * amount)) * detail_left(30.0f * width);
  return {(0.68f + 0.22f * stains + 0.16f * sand) * (1.0f - pores)};
}

/// The marks of a lathe whose axis is y.
GLIMMER_HD PatternValue radial_brushing_pattern(Vec3 p, Vec3 normal, float width, float amount) {
  const Vec3 grooves(length(Vec2(p.x, p.z)), p.y + 0.3f, 0.02f * amount * (p.x + p.z) + 0.4f);
  return {
      0.5f + 0.45f * gradient_noise(grooves) * detail_left(width) + 0.3f * gradient_noise(0.23f * grooves),
      normalize_or(cross(normal, Vec3(p.z, 0.0f, -p.x)), Vec3(0.0f))};
}

/// What an etched mould leaves on plastic.
GLIMMER_HD PatternValue grain_pattern(Vec3 p, float width, float amount) {
  const float softness = 1.0f - 0.8f * amount;
  return {glm::smoothstep(-softness, softness, fractal_noise(p, 0.5f * width, 2, 0.35f))};
}

GLIMMER_HD PatternValue leather_pattern(Vec3 p, float width, float amount) {
  const float wrinkles = fractal_noise(1.7f * p, 1.7f * width, 1);
  const float rise = saturate(voronoi_cell(p + 0.12f * wrinkles).to_border / (0.05f + 0.6f * amount));
  return {0.88f * rise * (2.0f - rise) + 0.12f * (0.5f + wrinkles)};
}

GLIMMER_HD PatternValue flakes_pattern(Vec3 p, Vec3 normal, float width, float amount) {
  const uint32_t id = voronoi_cell(p).id;
  const Vec3 tilt = to_unit_cube(id) - 0.5f;
  return {to_unit_float(hash(id)), amount * detail_left(0.5f * width) * (tilt - normal * dot(normal, tilt))};
}

}  // namespace glimmer
