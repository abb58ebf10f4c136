#pragma once

#include <vector>

#include "glimmer/device/device.h"
#include "glimmer/scene/environment.h"

namespace glimmer {

struct Film;

/// A film's samples in host memory, before anything that is not linear in them, such as the ground's shadow,
/// alpha or denoising. So negatives of different sample ranges add up to the negative of them all.
struct Negative {
  static constexpr size_t kPlanesWithBackdrop = 6;

  uint32_t samples = 0;
  /// Means over the samples. The first is the light, with its squared luminance in w. If the backdrop is kept
  /// apart, the members of BackdropPixel follow.
  std::vector<FloatImage> planes;

  /// Throws std::invalid_argument if their planes differ in number or size.
  void add(const Negative& other);

  /// As Renderer::radiance, without a denoiser.
  FloatImage radiance(const Backdrop& backdrop) const;
};

Negative read_film(const Film& film, uint32_t samples);
void write_film(const Device& device, const Negative& negative, Film& film);

}  // namespace glimmer
