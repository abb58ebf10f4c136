#pragma once

#include <vector>

#include "glimmer/math/vector.h"

namespace glimmer {

/// A cubic through a number's or a vector's values at given times. Its velocity is continuous, it rests
/// between equal values, and a number never leaves the range of the two values that it is between.
template <class T>
class Spline {
 public:
  /// If `eased`, it starts and ends at rest, instead of at the mean velocity of its first and last stretches.
  explicit Spline(bool eased) : eased_(eased) {}

  /// Times must not fall. Two that are equal make a cut.
  void add(float time, T value) { knots_.push_back({time, value}); }

  /// The value once `share` of the time from this knot to the next has passed.
  T value(size_t knot, float share) const {
    const auto [start, first, second, third] = coefficients(knot);
    return start + share * (first + share * (second + share * third));
  }

  /// The derivative of `value` by `share`.
  T derivative(size_t knot, float share) const {
    const auto [start, first, second, third] = coefficients(knot);
    return first + share * (2.0f * second + share * 3.0f * third);
  }

 private:
  struct Knot {
    float time;
    T value;
  };
  struct Cubic {
    T start, first, second, third;
  };

  float span(size_t knot) const {
    return knot + 1 < knots_.size() ? knots_[knot + 1].time - knots_[knot].time : 0.0f;
  }
  T mean_velocity(size_t knot) const { return (knots_[knot + 1].value - knots_[knot].value) / span(knot); }

  T velocity(size_t knot) const {
    const float before = knot > 0 ? span(knot - 1) : 0.0f;
    const float after = span(knot);
    if (before <= 0.0f || after <= 0.0f) {
      if (eased_ || max(before, after) <= 0.0f) return T(0.0f);
      return mean_velocity(after > 0.0f ? knot : knot - 1);
    }
    // Fritsch and Butland's weighted harmonic mean of the two speeds, along the mean of the two directions.
    // The slower side prevails, which is what rules out overshoot.
    const T in = mean_velocity(knot - 1);
    const T out = mean_velocity(knot);
    const float speed_in = glm::length(in);
    const float speed_out = glm::length(out);
    if (speed_in == 0.0f || speed_out == 0.0f) return T(0.0f);
    const float weight = (before + 2.0f * after) / (3.0f * (before + after));
    return 0.5f * (in / speed_in + out / speed_out) / (weight / speed_in + (1.0f - weight) / speed_out);
  }

  Cubic coefficients(size_t knot) const {
    const T rise = knots_[knot + 1].value - knots_[knot].value;
    const T leaving = span(knot) * velocity(knot);
    const T arriving = span(knot) * velocity(knot + 1);
    return {knots_[knot].value, leaving, 3.0f * rise - 2.0f * leaving - arriving,
            leaving + arriving - 2.0f * rise};
  }

  std::vector<Knot> knots_;
  bool eased_;
};

}  // namespace glimmer
