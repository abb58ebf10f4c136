#include "brute_force.h"

#include "glimmer/device/cpu/parallel_for.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

using glm::dvec3;

/// A ray in an instance's space, which keeps the nearest hit that it is offered.
struct Probe {
  dvec3 origin;
  dvec3 direction;
  glm::dmat3 to_local;
  const Ray& ray;
  int32_t instance;
  RayHit& nearest;

  void offer(double t, glm::dvec2 uv, dvec3 normal, size_t primitive) const {
    if (!(t >= ray.t_min && t <= ray.t_max && static_cast<float>(t) < nearest.t)) return;
    nearest = {static_cast<float>(t),
               static_cast<float>(uv.x),
               static_cast<float>(uv.y),
               normalize(normal * to_local),
               instance,
               static_cast<int32_t>(primitive)};
  }

  void test(const Triangle& triangle, size_t primitive) const {
    const dvec3 edge_b = dvec3(triangle.b) - dvec3(triangle.a);
    const dvec3 edge_c = dvec3(triangle.c) - dvec3(triangle.a);
    const dvec3 offset = origin - dvec3(triangle.a);
    const dvec3 normal = cross(edge_b, edge_c);
    const double volume = -dot(direction, normal);
    const dvec3 moment = cross(offset, direction);
    const glm::dvec2 uv(dot(edge_c, moment) / volume, -dot(edge_b, moment) / volume);
    if (uv.x >= 0.0 && uv.y >= 0.0 && uv.x + uv.y <= 1.0)
      offer(dot(offset, normal) / volume, uv, normal, primitive);
  }

  void test(const Sphere& sphere, size_t primitive) const {
    const dvec3 offset = origin - dvec3(sphere.center);
    const double radius = sphere.radius;
    const double a = dot(direction, direction);
    const double b = dot(offset, direction);
    const double root = std::sqrt(b * b - a * (dot(offset, offset) - radius * radius));
    for (const double t : {(-b - root) / a, (-b + root) / a})
      offer(t, {}, (offset + t * direction) / radius, primitive);
  }

  void test(const Geometry& geometry) const {
    for (size_t index = 0; index < geometry.primitive_count(); ++index) {
      if (geometry.as<Mesh>()) {
        test(geometry.as<Mesh>()->triangle(index), index);
      } else {
        visit_shape((*geometry.as<ShapeSet>())[index], [&](const Sphere& sphere) { test(sphere, index); });
      }
    }
  }
};

}  // namespace

std::vector<RayHit> trace_by_brute_force(const Scene& scene, std::span<const Ray> rays) {
  const std::vector<Transform> transforms = world_transforms(scene);
  std::vector<RayHit> hits(rays.size());
  int32_t instance = 0;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry == kNone) continue;
    const glm::dmat3 to_local = glm::inverse(glm::dmat3(transforms[node].linear));
    parallel_for(static_cast<uint32_t>(rays.size()), [&](uint32_t begin, uint32_t end) {
      for (uint32_t index = begin; index < end; ++index) {
        const Ray& ray = rays[index];
        const dvec3 origin = to_local * (dvec3(ray.origin) - dvec3(transforms[node].translation));
        Probe{origin, to_local * dvec3(ray.direction), to_local, ray, instance, hits[index]}.test(
            *scene.geometries[scene.nodes[node].geometry]);
      }
    });
    ++instance;
  }
  return hits;
}

std::vector<Ray> random_rays(Random& random, uint32_t count, float reach) {
  std::vector<Ray> rays(count);
  for (uint32_t index = 0; index < count; ++index) {
    Ray& ray = rays[index];
    ray.origin = random.uniform3(-reach, reach);
    ray.direction = random.uniform3(-reach / 2, reach / 2) - ray.origin;
    if (index % 2 == 0) ray.direction = normalize(ray.direction);
    if (index % 5 == 0) ray.t_min = random.uniform(0.0f, 0.8f);
    if (index % 7 == 0) ray.t_max = random.uniform(0.5f, 2.0f);
  }
  return rays;
}

testing::AssertionResult same_hits(std::span<const RayHit> found, std::span<const RayHit> expected,
                                   size_t edge_cases) {
  if (found.size() != expected.size()) return testing::AssertionFailure() << "the numbers of hits differ";
  size_t differing = 0;
  for (size_t index = 0; index < found.size(); ++index) {
    const RayHit& a = found[index];
    const RayHit& b = expected[index];
    const bool same_distance = a.t == b.t || std::abs(a.t - b.t) <= 1e-4f * max(b.t, 1.0f);
    const bool same_normal = b.normal == Vec3(0.0f) || dot(a.normal, b.normal) > 0.999f;
    if (a.instance == b.instance && a.primitive == b.primitive && same_distance && same_normal) continue;
    const bool surfaces_cross = a.t != b.t && std::abs(a.t - b.t) <= 4.0f * kRoundoff * min(a.t, b.t);
    if (surfaces_cross && a.primitive != b.primitive) continue;  // A float cannot tell which is first.
    if (++differing <= edge_cases) continue;
    return testing::AssertionFailure() << "ray " << index << " hit " << a.instance << ":" << a.primitive
                                       << " at " << a.t << " instead of " << b.instance << ":" << b.primitive
                                       << " at " << b.t << (same_normal ? "" : ", with another normal");
  }
  return testing::AssertionSuccess();
}

}  // namespace glimmer::test
