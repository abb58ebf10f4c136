#include "glimmer/math/decomposed.h"

#include <utility>

namespace glimmer {
namespace {

float size_of(const Mat3& m) { return std::sqrt(dot(m[0], m[0]) + dot(m[1], m[1]) + dot(m[2], m[2])); }

/// Averages a matrix with its inverse transpose, both brought to one size, until they agree (Higham 1986).
/// Not finite if `m` is singular.
Mat3 nearest_orthogonal(Mat3 m) {
  constexpr int kMostSteps = 24;
  // Each step squares the error, so a step this small leaves only rounding.
  constexpr float kLastStep = 3e-4f;
  for (int step = 0; step < kMostSteps; ++step) {
    m *= std::sqrt(3.0f) / size_of(m);
    const Mat3 dual = transpose(glm::inverse(m));
    const float balance = std::sqrt(size_of(dual) / std::sqrt(3.0f));
    const Mat3 before = std::exchange(m, 0.5f * (m * balance + dual / balance));
    if (!(size_of(m - before) > kLastStep)) break;
  }
  return m;
}

}  // namespace

Decomposed decompose(const Transform& transform) {
  Mat3 turn = nearest_orthogonal(transform.linear);
  if (!is_finite(turn)) return {.stretch = transform.linear, .translation = transform.translation};
  if (determinant(turn) < 0.0f) turn = -turn;
  const Quaternion rotation = to_quaternion(turn);
  return {rotation, transpose(to_matrix(rotation)) * transform.linear, transform.translation};
}

}  // namespace glimmer
