#pragma once

#include <span>
#include <vector>

#include "glimmer/math/vector.h"

namespace glimmer {

/// A choice among items, as a view of their cumulative probabilities: 0 first, 1 last.
struct Distribution {
  std::span<const float> cdf;

  struct Choice {
    uint32_t index;
    float probability;
    float remainder;  ///< Where in the item's share the number fell: uniform in [0, 1) again.
  };

  GLIMMER_HD float probability(uint32_t index) const { return cdf[index + 1] - cdf[index]; }

  /// Never chooses an item whose probability is zero.
  GLIMMER_HD Choice sample(float u) const {
    uint32_t low = 0;
    auto high = static_cast<uint32_t>(cdf.size() - 1);
    while (high - low > 1) {
      const uint32_t middle = (low + high) / 2;
      if (cdf[middle] <= u) {
        low = middle;
      } else {
        high = middle;
      }
    }
    const float share = probability(low);
    return {low, share, min((u - cdf[low]) / share, kBelowOne)};
  }
};

/// Appends the weights.size() + 1 values of a Distribution to `cdf` and returns the weights' sum. If that is
/// zero, all items are equally likely.
double append_cdf(std::span<const float> weights, std::vector<float>& cdf);

}  // namespace glimmer
