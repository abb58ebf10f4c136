#pragma once

#include "glimmer/device/atomic.h"
#include "glimmer/film/film.h"
#include "glimmer/film/present.h"
#include "glimmer/film/processed_image.h"

namespace glimmer {

/// The exposure, in stops, that brings the picture's middle tones to middle grey. Black and the background
/// count for nothing. Waits for the device.
float meter_exposure(const Device& device, const ProcessedImage& film);

/// Whether no sample has found any light of the scene's. Waits for the device.
bool is_black(const Device& device, const Film& film);

namespace kernels {

struct FindLight {
  LightView film;
  uint32_t* lit_pixels;  ///< Only whether it is zero has a meaning.

  GLIMMER_HD void operator()(uint32_t run) const {
    for (size_t index = run; index < film.pixels.size(); index += kRuns) {
      if (film[index].sum == glm::dvec3(0.0)) continue;
      atomic_add(*lit_pixels, 1);
      return;
    }
  }

  static constexpr uint32_t kRuns = 1u << 14;
};

/// The mean luminance of each cell of a grid. Means come before logarithms, or noise would read as darkness.
struct MeterCells {
  static constexpr uint32_t kCellsOnSide = 32;
  static constexpr uint32_t kReadingsOnSide = 16;

  ImageSize size;
  std::span<const Vec4> light;
  std::span<const Vec4> backdrop;
  std::span<float> cells;

  GLIMMER_HD void operator()(uint32_t cell) const {
    const glm::uvec2 corner = kReadingsOnSide * glm::uvec2(cell % kCellsOnSide, cell / kCellsOnSide);
    float total = 0.0f;
    float covered = 0.0f;
    for (uint32_t reading = 0; reading < kReadingsOnSide * kReadingsOnSide; ++reading) {
      const glm::uvec2 place = corner + glm::uvec2(reading % kReadingsOnSide, reading / kReadingsOnSide);
      const glm::uvec2 pixel = place * glm::uvec2(size.width, size.height) / (kCellsOnSide * kReadingsOnSide);
      const size_t index = size_t{pixel.y} * size.width + pixel.x;
      total += luminance(light[index]);
      covered += backdrop.empty() ? 1.0f : opacity_before(backdrop[index]);
    }
    cells[cell] = covered > 0.25f * kReadingsOnSide * kReadingsOnSide ? total / covered : 0.0f;
  }
};

}  // namespace kernels
}  // namespace glimmer
