#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "glimmer/math/vector.h"

namespace glimmer {

inline constexpr uint32_t kDraws = 100'000;

/// By how many standard deviations counts of kDraws draws differ from their chances, by a chi-square test.
inline double deviations(std::span<const double> counts, std::span<const double> chances) {
  double statistic = 0.0;
  double cells = 0.0;
  glm::dvec2 sparse(0.0);  // Cells too empty to judge alone are pooled: observed and expected.
  for (size_t cell = 0; cell < counts.size(); ++cell) {
    const double expected = chances[cell] * kDraws;
    if (expected < 10.0) {
      sparse += glm::dvec2(counts[cell], expected);
    } else {
      statistic += std::pow(counts[cell] - expected, 2) / expected;
      ++cells;
    }
  }
  statistic += std::pow(sparse.x - sparse.y, 2) / std::max(sparse.y, 10.0);
  return (statistic - cells) / std::sqrt(2.0 * cells);
}

}  // namespace glimmer
