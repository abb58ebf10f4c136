#include "glimmer/io/import/point_cloud.h"

#include <algorithm>

#include "glimmer/io/import/parallel.h"

namespace glimmer {
namespace {

/// The distance to the fourth nearest place that has a point. On a surface, that is about the spacing of the
/// points, whether they lie in a grid or at random.
float spacing_at(Vec3 center, std::span<const Vec3> points) {
  std::array<float, 4> nearest{kInfinity, kInfinity, kInfinity, kInfinity};
  for (const Vec3 point : points) {
    const float squared = length_squared(point - center);
    if (!(squared < nearest.back() && squared > 0.0f)) continue;
    nearest.back() = squared;
    std::ranges::sort(nearest);
  }
  return std::sqrt(nearest.back());
}

float typical_spacing(std::span<const Vec3> points) {
  constexpr size_t kProbes = 63;
  std::array<float, kProbes> spacings{};
  run_jobs(kProbes, [&](size_t probe) {
    spacings[probe] = spacing_at(points[probe * points.size() / kProbes], points);
  });
  std::ranges::sort(spacings);
  return spacings[kProbes / 2];
}

float point_radius(std::span<const Vec3> points) {
  constexpr float kOfSpacing = 0.71f;  // Reaches the middle of a grid's cell.
  constexpr float kOfExtent = 0.01f;  // A few scattered points should stay small, since they form no surface.
  Bounds bounds;
  for (const Vec3 point : points) {
    if (is_finite(point)) bounds = merge(bounds, point);
  }
  const float extent = bounds.empty() ? 0.0f : length(bounds.size());
  return extent > 0.0f ? min(kOfSpacing * typical_spacing(points), kOfExtent * extent) : kOfExtent;
}

}  // namespace

ShapeSet to_point_spheres(std::span<const Vec3> points) {
  const float radius = point_radius(points);
  ShapeSet spheres;
  spheres.reserve(points.size());
  for (const Vec3 point : points) spheres.push_back(make_shape(Sphere{point, radius}));
  return spheres;
}

bool are_point_spheres(const ShapeSet& shapes) {
  constexpr size_t kFewest = 8;  // One or two true spheres could have that radius by chance.
  constexpr float kRounding = 1e-3f;
  if (shapes.size() < kFewest) return false;
  std::vector<Vec3> centers;
  std::vector<float> radii;
  for (const Shape& shape : shapes) {
    visit_shape(shape, [&]<class Kind>(const Kind& kind) {
      if constexpr (std::is_same_v<Kind, Sphere>) {
        centers.push_back(kind.center);
        radii.push_back(kind.radius);
      }
    });
  }
  if (centers.size() < shapes.size()) return false;
  const float expected = point_radius(centers);
  return std::ranges::all_of(
      radii, [&](float radius) { return std::abs(radius - expected) <= kRounding * expected; });
}

void add_point_cloud(std::string name, std::span<const Vec3> points, std::vector<Vec4> colors,
                     uint32_t material, Import& import) {
  import.add_node({.name = std::move(name),
                   .geometry = import.builder().add_geometry(to_point_spheres(points), std::move(colors)),
                   .material = material});
}

}  // namespace glimmer
