#include "glimmer/film/noise_meter.h"

#include <algorithm>

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// Of the values that are above `least`. It is zero if there are none.
float quantile_above(std::vector<float> values, float least, float share) {
  std::erase_if(values, [least](float value) { return !(value > least); });
  if (values.empty()) return 0.0f;
  const auto place = values.begin() + static_cast<ptrdiff_t>(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace

float NoiseReading::level(uint32_t samples) const {
  constexpr float kLeastSampleVariance = 1e-3f;
  return std::sqrt(quantile_above(variances, kLeastSampleVariance / static_cast<float>(samples), 0.95f));
}

NoiseReading measure_noise(const Device& device, const Film& film) {
  const Buffer<float> brightness(device, tile_count(film.size));
  const Buffer<float> variances(device, brightness.size());
  launch(device, brightness.size(),
         kernels::MeasureTileBrightness{film.size, film.light.pixels.span(), brightness.span()});
  const float typical = quantile_above(brightness.download(), 0.0f, 0.5f);
  launch(device, variances.size(),
         kernels::MeasureTileVariance{film.size, film.light.pixels.span(), film.backdrop.pixels.span(),
                                      brightness.span(), 0.1f * typical, variances.span()});
  return {typical, variances.download()};
}

}  // namespace glimmer
