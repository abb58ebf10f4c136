#include "glimmer/integrator/light_paths/aim.h"

#include <array>
#include <numeric>

namespace glimmer {
namespace {

/// Added as integers, since how the picture's light falls into its slots depends on the sizes of the waves.
double total_of(std::span<const uint64_t> sums) {
  return static_cast<double>(std::accumulate(sums.begin(), sums.end(), uint64_t{0}));
}

}  // namespace

/// A bin that gave nothing may only have been unlucky, so each also gets a part of what the bins around it
/// gave.
std::vector<float> aim_weights(std::span<const uint64_t> sums) {
  struct Scale {
    uint32_t bins;
    double share;
  };
  constexpr auto kScales =
      std::to_array<Scale>({{1, 0.25}, {4, 0.25}, {32, 0.2}, {256, 0.15}, {kAimBins, 0.15}});
  const double total = total_of(sums.first(kAimBins));
  std::vector<float> weights(kAimBins, total > 0.0 ? 0.0f : 1.0f);
  if (total == 0.0) return weights;
  for (const auto [bins, share] : kScales) {
    for (uint32_t first = 0; first < kAimBins; first += bins) {
      const auto mean = static_cast<float>(share * total_of(sums.subspan(first, bins)) / (total * bins));
      for (float& weight : std::span(weights).subspan(first, bins)) weight += mean;
    }
  }
  return weights;
}

float caustic_share(std::span<const uint64_t> sums) {
  return static_cast<float>(total_of(sums.first(kAimBins)) / std::max(total_of(sums.subspan(kAimBins)), 1.0));
}

}  // namespace glimmer
