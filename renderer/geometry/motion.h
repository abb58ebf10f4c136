// Instances that move while the shutter is open. Each has keys at even steps of that time, and is blended
// between them.
#pragma once

#include "glimmer/math/decomposed.h"
#include "glimmer/math/shapes/sphere.h"

namespace glimmer {

/// When a ray flies: 0 as the shutter opens, 1 as it closes.
struct Moment {
  float time = 0.0f;
};

/// Reads an array of rays' times, which is null if they all fly as the shutter opens.
GLIMMER_HD Moment moment_at(const float* times, uint32_t ray) { return {times ? times[ray] : 0.0f}; }

/// Takes the place of a Moment in kernels for scenes with no voxels or scans, so that they hold no code for
/// those.
struct Moving : Moment {};

/// The same for scenes that have no motion either.
struct Static {};

/// The same for scenes that do not even have shapes.
struct StaticMeshes : Static {};

/// Some consecutive keys of the scene's one list.
struct KeyRange {
  uint32_t first = 0;
  uint32_t segments = 0;  ///< One fewer than the keys; zero for an instance that stands still.

  bool operator==(const KeyRange&) const = default;
};

GLIMMER_HD Transform transform_at(const Decomposed* keys, KeyRange range, Moment moment) {
  const float position =
      (moment.time > 0.0f ? min(moment.time, 1.0f) : 0.0f) * static_cast<float>(range.segments);
  const uint32_t segment = min(static_cast<uint32_t>(position), range.segments - 1);
  const Decomposed* start = keys + range.first + segment;
  return compose(blend(start[0], start[1], position - static_cast<float>(segment)));
}

/// Holds `box` all the way from one key to the next. The boxes at a few poses would not: between two of them
/// a point strays from the straight line, by at most an eighth of its acceleration.
GLIMMER_HD Bounds swept_bounds(const Decomposed& from, const Decomposed& to, const Bounds& box) {
  constexpr float kWidestStep = 0.25f;
  constexpr float kRounding = 64.0f * kRoundoff;
  if (box.empty()) return box;
  const auto reach = [&](const Mat3& m) { return length(transform_magnitudes(m, magnitudes(box))); };
  const float angle = angle_between(from.rotation, to.rotation);
  const float steps = std::floor(angle / kWidestStep) + 1.0f;
  const float radius = max(reach(from.stretch), reach(to.stretch));
  const float acceleration = angle * (angle * radius + 2.0f * reach(to.stretch - from.stretch));

  Bounds bounds;
  for (uint32_t step = 0; static_cast<float>(step) <= steps; ++step)
    bounds = merge(bounds, transform_bounds(compose(blend(from, to, static_cast<float>(step) / steps)), box));
  return padded(bounds, Vec3(acceleration / (8.0f * square(steps)) + kRounding * radius));
}

/// The same for a ball, which turning does not make any larger.
GLIMMER_HD Bounds swept_bounds(const Decomposed& from, const Decomposed& to, const Sphere& ball) {
  // No vector grows by more than the root of the largest row sum of the stretch's square.
  const auto growth = [](const Mat3& m) {
    return std::sqrt(max_component(transform_magnitudes(glm::transpose(m) * m, Vec3(1.0f))));
  };
  const float radius =
      (1.0f + 64.0f * kRoundoff) * ball.radius * max(growth(from.stretch), growth(to.stretch));
  return padded(swept_bounds(from, to, Bounds{ball.center, ball.center}), Vec3(radius));
}

/// `Volume` is Bounds or Sphere.
template <class Volume>
GLIMMER_HD Bounds swept_bounds(const Decomposed* keys, KeyRange range, const Volume& volume) {
  Bounds bounds;
  for (uint32_t key = range.first; key < range.first + range.segments; ++key)
    bounds = merge(bounds, swept_bounds(keys[key], keys[key + 1], volume));
  return bounds;
}

}  // namespace glimmer
