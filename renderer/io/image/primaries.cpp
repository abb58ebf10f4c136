#include "glimmer/io/image/primaries.h"

#include <glm/matrix.hpp>

#include "glimmer/math/transform.h"

namespace glimmer {
namespace {

glm::dvec3 chromaticity_xyz(Vec2 xy) { return {xy.x, xy.y, 1.0 - xy.x - xy.y}; }
glm::dvec3 white_xyz(const Primaries& primaries) {
  return chromaticity_xyz(primaries.white) / double{primaries.white.y};
}

glm::dmat3 diagonal_matrix(glm::dvec3 scale) { return {scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z}; }

glm::dmat3 rgb_to_xyz_matrix(const Primaries& primaries) {
  const glm::dmat3 axes(chromaticity_xyz(primaries.red), chromaticity_xyz(primaries.green),
                        chromaticity_xyz(primaries.blue));
  return axes * diagonal_matrix(glm::inverse(axes) * white_xyz(primaries));
}

glm::dmat3 bradford_adaptation(glm::dvec3 from_white, glm::dvec3 to_white) {
  const glm::dmat3 to_cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
  return glm::inverse(to_cones) * diagonal_matrix((to_cones * to_white) / (to_cones * from_white)) * to_cones;
}

}  // namespace

void convert_to_srgb_primaries(FloatImage& image, const Primaries& from) {
  const Primaries srgb;
  if (from == srgb) return;
  const bool is_xyz = from.red == kXyzPrimaries.red && from.green == kXyzPrimaries.green;
  const glm::dmat3 adaptation =
      is_xyz ? glm::dmat3(1.0) : bradford_adaptation(white_xyz(from), white_xyz(srgb));
  const Mat3 matrix(glm::inverse(rgb_to_xyz_matrix(srgb)) * adaptation * rgb_to_xyz_matrix(from));
  if (!is_finite(matrix[0] + matrix[1] + matrix[2])) return;
  for (Vec4& pixel : image.pixels) {
    // Infinities would cancel to NaN, and a sun that has overflowed would then turn black.
    if (is_finite(Vec3(pixel))) pixel = {matrix * Vec3(pixel), pixel.a};
  }
}

}  // namespace glimmer
