#pragma once

#include <span>

#include "glimmer/film/passes.h"

namespace glimmer::test {

/// Adds light number i to pixel i modulo their count.
struct AddSplats {
  std::span<const Vec3> lights;
  std::span<SplatPixel> pixels;

  GLIMMER_HD void operator()(uint32_t index) const { pixels[index % pixels.size()].add(lights[index]); }
};

}  // namespace glimmer::test
