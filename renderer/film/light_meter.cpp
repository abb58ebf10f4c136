#include "glimmer/film/light_meter.h"

#include <algorithm>

#include "glimmer/device/launch.h"

namespace glimmer {

bool is_black(const Device& device, const Film& film) {
  const auto lit_pixels = zeroed_buffer<uint32_t>(device, 1);
  launch(device, kernels::FindLight::kRuns,
         kernels::FindLight{film.light_in(Strip(film.size)), lit_pixels.data()});
  return download_value(device, lit_pixels.data()) == 0;
}

float meter_exposure(const Device& device, const ProcessedImage& film) {
  constexpr float kMiddleGrey = 0.18f;
  constexpr uint32_t kSide = kernels::MeterCells::kCellsOnSide;
  const Buffer<float> cells(device, size_t{kSide} * kSide);
  launch(device, cells.size(),
         kernels::MeterCells{film.size, film.light.span(), film.backdrop.span(), cells.span()});
  std::vector<float> readings = cells.download();
  std::erase_if(readings, [](float reading) { return !(reading > 1e-20f && is_finite(reading)); });
  if (readings.empty()) return 0.0f;

  // Deep shadows and lamps are meant to look dark and bright, so the darkest 30% and brightest 5% are left
  // out.
  std::ranges::sort(readings);
  const size_t first = readings.size() * 30 / 100;
  const size_t end = readings.size() - readings.size() * 5 / 100;
  double stops = 0.0;
  for (size_t index = first; index < end; ++index) stops += std::log2(kMiddleGrey / readings[index]);
  return static_cast<float>(stops / static_cast<double>(end - first));
}

}  // namespace glimmer
