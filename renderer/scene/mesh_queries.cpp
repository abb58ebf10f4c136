#include "glimmer/scene/mesh_queries.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace glimmer {
namespace {

/// By the signed volumes between the ray and each edge.
std::optional<SurfaceCrossing> cross_triangle(const Triangle& triangle, const Ray& ray) {
  const Vec3 a = triangle.a - ray.origin;
  const Vec3 b = triangle.b - ray.origin;
  const Vec3 c = triangle.c - ray.origin;
  const Vec3 volumes(dot(ray.direction, cross(b, c)), dot(ray.direction, cross(c, a)),
                     dot(ray.direction, cross(a, b)));
  if (max_component(volumes) > 0.0f && max_component(-volumes) > 0.0f) return std::nullopt;
  const Vec3 normal = triangle.scaled_normal();
  const float approach = dot(ray.direction, normal);
  return SurfaceCrossing{dot(a, normal) / approach, approach < 0.0f};
}

SurfaceCrossing cross_shape(const Shape& any, const Ray& ray) {
  return visit_shape(any, [&](const auto& shape) {
    const float t = shape.intersect(ray.origin, ray.direction, ray.t_min);
    return SurfaceCrossing{t, dot(shape.normal(ray.origin + t * ray.direction), ray.direction) < 0.0f};
  });
}

}  // namespace

std::vector<uint32_t> weld_vertices(const Mesh& mesh) {
  // Bits have an order even where a coordinate is NaN. Adding zero makes -0 the same as 0.
  const auto place = [&](uint32_t vertex) {
    return std::bit_cast<std::array<uint32_t, 3>>(mesh.positions[vertex] + 0.0f);
  };
  std::vector<uint32_t> order(mesh.positions.size());
  std::iota(order.begin(), order.end(), 0u);
  std::ranges::stable_sort(order, {}, place);
  std::vector<uint32_t> welded(order.size());
  for (size_t rank = 0; rank < order.size(); ++rank) {
    const bool repeats = rank > 0 && place(order[rank]) == place(order[rank - 1]);
    welded[order[rank]] = repeats ? welded[order[rank - 1]] : order[rank];
  }
  return welded;
}

std::optional<SurfaceCrossing> first_crossing(const Geometry& geometry, const Ray& ray) {
  std::optional<SurfaceCrossing> first;
  const auto consider = [&](const std::optional<SurfaceCrossing>& crossing) {
    if (crossing && crossing->t >= ray.t_min && crossing->t < (first ? first->t : ray.t_max))
      first = crossing;
  };
  geometry.visit(
      [&](const Mesh& mesh) {
        for (size_t index = 0; index < mesh.triangles.size(); ++index)
          consider(cross_triangle(mesh.triangle(index), ray));
      },
      [&](const ShapeSet& shapes) {
        for (const Shape& shape : shapes) consider(cross_shape(shape, ray));
      },
      [](const VoxelTree&) {}, [](const Grid&) {},
      [&](const Scan& scan) {
        const ScanView view = scan.view();
        for (uint32_t index = 0; index < scan.size(); ++index) {
          if (view.is_cut(index)) continue;
          if (!view.gaussians) {
            consider(cross_shape(make_shape(view.sphere(index)), ray));
          } else if (const auto crossing =
                         view.gaussians[index].cross(ray.origin - view.points[index].center, ray.direction);
                     crossing.alpha > Gaussian::kSolidAlpha) {
            consider(SurfaceCrossing{crossing.peak, true});
          }
        }
      });
  return first;
}

double signed_volume(const Mesh& mesh, Vec3 center) {
  double volume = 0.0;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Triangle triangle = mesh.triangle(index);
    volume += dot(triangle.a - center, triangle.scaled_normal()) / 6.0;
  }
  return volume;
}

}  // namespace glimmer
