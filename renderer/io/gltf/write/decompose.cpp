#include "glimmer/io/gltf/write/decompose.h"

#include "glimmer/math/frame.h"
#include "glimmer/math/quaternion.h"

namespace glimmer::gltf {
namespace {

using glm::dmat3;

/// Turns pairs of columns until all are at right angles (one-sided Jacobi). Returns the turns' product.
dmat3 make_columns_orthogonal(dmat3& matrix) {
  constexpr int kMaxSteps = 60;
  constexpr double kRightAngle = 1e-5;  // As a cosine. Chains of rotations in floats are this far out.
  dmat3 turns(1.0);
  for (int step = 0; step < kMaxSteps; ++step) {
    const int p = step % 3;
    const int q = (step + 1) % 3;
    const double overlap = dot(matrix[p], matrix[q]);
    if (std::abs(overlap) <= kRightAngle * length(matrix[p]) * length(matrix[q])) continue;
    const double angle =
        0.5 * std::atan(2.0 * overlap / (dot(matrix[p], matrix[p]) - dot(matrix[q], matrix[q])));
    dmat3 turn(1.0);
    turn[p][p] = turn[q][q] = std::cos(angle);
    turn[p][q] = std::sin(angle);
    turn[q][p] = -std::sin(angle);
    matrix *= turn;
    turns *= turn;
  }
  return turns;
}

/// A rotation whose axes lie along the columns. The shortest column may be zero, so it is not used.
Mat3 axes_along(const Mat3& columns) {
  const Vec3 sizes(max_component(magnitudes(columns[0])), max_component(magnitudes(columns[1])),
                   max_component(magnitudes(columns[2])));
  const auto first = static_cast<int>(largest_axis(sizes));
  const int next = (first + 1) % 3;
  const int second = sizes[next] >= sizes[(first + 2) % 3] ? next : (first + 2) % 3;
  const int third = 3 - first - second;
  Mat3 axes(1.0f);
  axes[first] = normalize_or(columns[first], axes[first]);
  const Vec3 across = normalize_or(cross(axes[first], columns[second]), frame_about(axes[first]).x);
  axes[second] = cross(across, axes[first]);
  axes[third] = second == next ? across : -across;
  return axes;
}

}  // namespace

Decomposition decompose(const Mat3& matrix) {
  dmat3 orthogonal(matrix);
  const dmat3 turns = make_columns_orthogonal(orthogonal);
  const Mat3 columns(orthogonal);
  const Mat3 axes = axes_along(columns);
  return {to_quaternion(axes),
          {dot(axes[0], columns[0]), dot(axes[1], columns[1]), dot(axes[2], columns[2])},
          to_quaternion(Mat3(transpose(turns)))};
}

}  // namespace glimmer::gltf
