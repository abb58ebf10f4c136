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
    return sample_among(u, 0, static_cast<uint32_t>(cdf.size() - 1));
  }

  /// The same, if the choice is known to be one of `count` items from `low` on.
  GLIMMER_HD Choice sample_among(float u, uint32_t low, uint32_t count) const {
    // The search selects and does not branch, since a CPU would guess half of its branches wrong.
    for (; count > 1; count -= count / 2) low += cdf[low + count / 2] <= u ? count / 2 : 0;
    const float share = probability(low);
    return {low, share, min((u - cdf[low]) / share, kBelowOne)};
  }
};

/// Appends the weights.size() + 1 values of a Distribution to `cdf` and returns the weights' sum. If that is
/// zero, all items are equally likely.
double append_cdf(std::span<const float> weights, std::vector<float>& cdf);

}  // namespace glimmer
