#include "glimmer/math/distribution.h"

namespace glimmer {
namespace {

double usable(float weight) { return weight > 0.0f && is_finite(weight) ? weight : 0.0; }

}  // namespace

double append_cdf(std::span<const float> weights, std::vector<float>& cdf) {
  double total = 0.0;
  for (const float weight : weights) total += usable(weight);

  const double even_share = 1.0 / static_cast<double>(weights.size());
  double running = 0.0;
  for (const float weight : weights) {
    cdf.push_back(static_cast<float>(running));
    running += total > 0.0 ? usable(weight) / total : even_share;
  }
  cdf.push_back(1.0f);
  return total;
}

}  // namespace glimmer
