#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "glimmer/math/sampling.h"
#include "glimmer/math/sobol.h"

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

/// How many standard deviations the directions that `sample` gives are from `pdf`. It gives zero for no
/// direction.
inline double chi_square_deviations(const std::function<Vec3(Random&)>& sample,
                                    const std::function<float(Vec3)>& pdf) {
  constexpr uint32_t kBands = 16;
  constexpr uint32_t kSectors = 24;
  constexpr uint32_t kPointsInCell = 1024;
  std::vector<double> observed(size_t{kBands} * kSectors);
  Random random(1);
  for (uint32_t index = 0; index < kDraws; ++index) {
    const Vec3 w = sample(random);
    if (w == Vec3(0.0f)) continue;
    const float turns = glm::fract(std::atan2(w.y, w.x) / (2.0f * kPi));
    ++observed[min(static_cast<uint32_t>(0.5f * (1.0f - w.z) * kBands), kBands - 1) * kSectors +
               min(static_cast<uint32_t>(turns * kSectors), kSectors - 1)];
  }

  std::vector<double> chances(observed.size());
  for (uint32_t cell = 0; cell < chances.size(); ++cell) {
    const uint32_t band = cell / kSectors;
    for (uint32_t point = 0; point < kPointsInCell; ++point) {
      const Vec2 u =
          (Vec2(band, cell % kSectors) + SobolSampler(0, cell, point).get2(0)) / Vec2(kBands, kSectors);
      chances[cell] += pdf(sample_spherical_cap(u, 2.0f)) * 4.0 * kPi / (kPointsInCell * chances.size());
    }
  }
  return deviations(observed, chances);
}

}  // namespace glimmer
