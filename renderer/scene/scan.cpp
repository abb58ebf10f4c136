#include "glimmer/scene/scan.h"

#include <algorithm>
#include <stdexcept>

namespace glimmer {
namespace {

/// Along each axis, it leaves out a fiftieth of the centres at either end.
Bounds box_of_most(std::span<const Sphere> points) {
  constexpr size_t kSamples = 20'000;
  std::vector<Vec3> some;
  for (size_t index = 0; index < points.size(); index += points.size() / kSamples | 1) {
    if (is_finite(points[index].center)) some.push_back(points[index].center);
  }
  Bounds box;
  for (int axis = 0; axis < 3 && !some.empty(); ++axis) {
    std::ranges::sort(some, {}, [axis](Vec3 point) { return point[axis]; });
    box.lower[axis] = some[some.size() / 50][axis];
    box.upper[axis] = some[some.size() - 1 - some.size() / 50][axis];
  }
  return box;
}

PointColors available_colors(const ScanData& data, PointColors wanted) {
  using enum PointColors;
  const bool is_there = wanted == Height || wanted == None || (wanted == Class && data.has_classes) ||
                        (wanted == Intensity && data.has_intensities);
  if (is_there) return wanted;
  return data.has_colors ? Rgb : data.has_intensities ? Intensity : None;
}

}  // namespace

Bounds core_of(std::span<const Sphere> points) {
  const Bounds most = box_of_most(points);
  const Bounds near = most.empty() ? most : padded(most, Vec3(0.5f * max_component(most.size())));
  Bounds core;
  for (const Sphere& point : points) {
    if (is_finite(point.center) && merge(near, point.center) == near) core = merge(core, point.center);
  }
  return core;
}

ScanView Scan::view() const {
  return {data->points, has_splats() ? data->gaussians.data() : nullptr, cut.empty() ? nullptr : cut.data(),
          style.size};
}

ScanColors Scan::colors() const {
  return {data->attributes.data(), available_colors(*data, style.colors), data->core, data->harmonics.data(),
          data->degree};
}

void check_scan(const Scan& scan) {
  if (!scan.data) throw std::invalid_argument("a geometry's scan is missing");
  const ScanData& data = *scan.data;
  const size_t count = data.points.size();
  const bool needs_attributes = data.has_colors || data.has_intensities || data.has_classes;
  const bool splats_fit = data.gaussians.size() == count && data.degree <= kHighestHarmonicDegree &&
                          data.harmonics.size() == count * harmonic_pairs(data.degree);
  if ((needs_attributes && data.attributes.size() != count) || (scan.has_splats() && !splats_fit) ||
      (!scan.cut.empty() && scan.cut.size() != (count + 31) / 32))
    throw std::invalid_argument("a scan's arrays differ in length");
}

}  // namespace glimmer
