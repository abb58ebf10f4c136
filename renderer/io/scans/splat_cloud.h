#pragma once

#include <functional>

#include "glimmer/io/import/import.h"

namespace glimmer {

struct SplatRecord {
  DVec3 center{0.0};
  Vec3 deviations{0.0f};
  Quaternion rotation{0.0f, 0.0f, 0.0f, 1.0f};
  float opacity = 1.0f;
  std::array<Vec3, harmonic_count(kHighestHarmonicDegree) + 1> harmonics{};

  /// For formats that store the colour that the first coefficient gives, in sRGB.
  void set_color(Vec3 color) { harmonics[0] = (color - 0.5f) / kConstantHarmonic; }
};

/// Adds a node for them, and has the scene show their colours as they were captured. `record` is called from
/// several threads.
void add_splats(size_t count, uint32_t degree, const std::function<SplatRecord(size_t)>& record,
                Import& import);

/// From the three smaller numbers of a unit quaternion, in their order, and the place of the largest.
Vec4 with_largest(Vec3 smaller, uint32_t place);

}  // namespace glimmer
