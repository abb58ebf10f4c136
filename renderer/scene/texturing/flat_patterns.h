// The procedures that are laid on as an image is. Their x runs to the right, and their y up.
#pragma once

#include "glimmer/math/sampling.h"
#include "glimmer/scene/texturing/solid_patterns.h"

namespace glimmer {

/// Grooves along x.
GLIMMER_HD PatternValue brushing_pattern(Vec2 p, float width, float amount) {
  const Vec3 grooves(0.02f * amount * p.x, p.y, 0.4f);
  return {
      0.5f + 0.45f * gradient_noise(grooves) * detail_left(width) + 0.3f * gradient_noise(0.23f * grooves),
      {0.0f, 1.0f, 0.0f}};
}

/// A plain weave, with one thread to the unit. `amount` opens the gaps between them.
GLIMMER_HD PatternValue weave_pattern(Vec2 p, float amount) {
  const auto thread = [amount](float along, float across, float phase) {
    const float number = std::floor(across);
    const float from_middle = 2.0f * (across - number - 0.5f) / (1.0f - 0.4f * amount);
    const float rise = 0.62f + 0.38f * unit_circle(glm::fract(0.5f * (along - 0.5f + number + phase))).x;
    return safe_sqrt(1.0f - square(from_middle)) * rise;
  };
  const float warp = thread(p.y, p.x, 0.0f);
  const float weft = thread(p.x, p.y, 1.0f);
  return warp > weft ? PatternValue{warp, {1.0f, 0.0f, 0.0f}} : PatternValue{weft, {0.0f, 1.0f, 0.0f}};
}

/// A twill, in which each flat tow goes over two others and then under two.
GLIMMER_HD PatternValue carbon_fibre_pattern(Vec2 p, float width, float amount) {
  const Vec2 floored = floor(p);
  const UVec3 cell = lattice_cell({floored, 0.0f});
  const uint32_t step = (cell.x + cell.y) % 4;
  const bool is_warp = step < 2;
  const Vec2 within = is_warp ? p - floored : Vec2(p.y - floored.y, p.x - floored.x);
  const float along = static_cast<float>(step % 2) + within.y - 1.0f;
  const float across = 2.0f * within.x - 1.0f;
  const float filaments =
      gradient_noise({14.0f * (is_warp ? p.x : p.y), 0.4f * along, 0.4f}) * detail_left(14.0f * width);
  return {(1.0f - square(along)) * (1.0f - square(square(across))) * (0.85f + 0.4f * amount * filaments),
          is_warp ? Vec3(1.0f, 0.0f, 0.0f) : Vec3(0.0f, 1.0f, 0.0f)};
}

/// One tile to the unit. `aspect` is a tile's width over its height, and `stagger` shifts each row.
GLIMMER_HD PatternValue tiles_pattern(Vec2 p, float width, float amount, float aspect, float stagger) {
  p.x += stagger * std::floor(p.y);
  const Vec2 floored = floor(p);
  const Vec2 to_edge = (0.5f - abs(p - floored - 0.5f)) * Vec2(aspect, 1.0f);
  const float half_joint = 0.1f * amount;
  const float bevel = 0.25f * half_joint + 1e-3f;
  // A joint that is thinner than the footprint shows wider and fainter.
  const float blur = bevel + 0.5f * width;
  const auto covered = [&](float distance) {
    return glm::smoothstep(-blur, blur, distance - half_joint) +
           (1.0f - glm::smoothstep(-blur, blur, distance + half_joint));
  };
  const float shade = 1.0f - 0.2f * to_unit_float(hash(hash_cell(lattice_cell({floored, 0.0f}))));
  return {shade * covered(to_edge.x) * covered(to_edge.y)};
}

/// Straight scratches, of up to a unit's length, in several layers of cells that each hold at most one.
GLIMMER_HD PatternValue scratches_pattern(Vec2 p, float width, float amount) {
  constexpr int kLayers = 8;
  constexpr float kHalfWidth = 0.004f;
  const float blurred = kHalfWidth + 0.5f * width;
  PatternValue result{1.0f};
  for (int layer = 0; layer < kLayers; ++layer) {
    p += Vec2(0.381f, 0.618f);
    const Vec2 floored = floor(p);
    const uint32_t bits = hash(hash_cell(lattice_cell({floored, layer})));
    const Vec3 dice = to_unit_cube(bits);
    if (dice.x >= amount) continue;
    const float half_length = 0.15f + 0.33f * dice.y;
    const Vec2 center = 0.5f + (0.5f - half_length) * (2.0f * Vec2(to_unit_cube(hash(bits))) - 1.0f);
    const Vec2 along = unit_circle(dice.z);
    const Vec2 across(-along.y, along.x);
    const Vec2 offset = p - floored - center;
    const float depth = saturate(1.0f - square(dot(offset, along) / half_length)) *
                        saturate(1.0f - std::abs(dot(offset, across)) / blurred) * (kHalfWidth / blurred);
    if (1.0f - depth < result.level) result = {1.0f - depth, {across, 0.0f}};
  }
  return result;
}

}  // namespace glimmer
