#include "viewer/objects/resting.h"

#include "glimmer/scene/mesh_queries.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subject.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/objects/arranging.h"

namespace glimmer::viewer {
namespace {

/// The least value of dot(point, direction) over the nodes. The box of a turned mesh would leave it floating.
float least_along(const Scene& scene, std::span<const uint32_t> nodes, Vec3 direction) {
  const std::vector<Transform> transforms = world_transforms(scene);
  float least = kInfinity;
  for (const uint32_t node : surfaces_under(scene, nodes)) {
    const Geometry& geometry = *scene.geometries[scene.nodes[node].geometry];
    const Vec3 local = direction * transforms[node].linear;
    const float offset = dot(direction, transforms[node].translation);
    if (const Mesh* mesh = geometry.as<Mesh>()) {
      for (const Vec3 position : mesh->positions) least = std::min(least, offset + dot(local, position));
    } else if (const Bounds box = geometry.core_bounds(); !box.empty()) {
      const bool is_ball = geometry.as<ShapeSet>() && geometry.primitive_count() == 1;
      const float width = is_ball ? length(local) * box.size().x : dot(magnitudes(local), box.size());
      least = min(least, offset + dot(local, box.center()) - 0.5f * width);
    }
  }
  return is_finite(least) ? least : dot(direction, world_bounds(scene, nodes).center());
}

/// The highest point of an object that is under the box, as a few rays from the box's middle height find it.
float top_under(const Geometry& geometry, const Transform& to_world, const Bounds& box) {
  constexpr int kRaysOnSide = 3;
  const Transform to_local = inverse(to_world);
  float top = -kInfinity;
  for (int ray = 0; ray < kRaysOnSide * kRaysOnSide; ++ray) {
    const int row = ray / kRaysOnSide;
    const Vec3 start =
        box.lower + box.size() * Vec3(0.1f + 0.4f * (ray % kRaysOnSide), 0.5f, 0.1f + 0.4f * row);
    const auto crossing = first_crossing(
        geometry, {.origin = transform_point(to_local, start), .direction = -to_local.linear[1]});
    if (crossing) top = max(top, start.y - crossing->t);
  }
  return top;
}

/// The height of what a box would land on. The objects are those that stay where they are.
float floor_under(const Scene& scene, std::span<const PlacedNode> objects, const Bounds& box) {
  const Bounds below{{box.lower.x, -kInfinity, box.lower.z}, {box.upper.x, box.center().y, box.upper.z}};
  float top = -kInfinity;
  float lowest = kInfinity;
  for (const auto& [node, to_world, bounds] : objects) {
    lowest = min(lowest, bounds.lower.y);
    if (overlap(bounds, below).empty() || bounds.upper.y <= top) continue;
    const Geometry& geometry = *scene.geometries[scene.nodes[node].geometry];
    top = max(top, top_under(geometry, to_world, box));
  }
  return is_finite(top) ? top : is_finite(lowest) ? lowest : 0.0f;
}

}  // namespace

void drop_to_floor(Scene& scene, std::span<const uint32_t> nodes) {
  constexpr size_t kMostTriedApart = 32;  // Each takes a pass over the scene.
  const std::vector<bool> is_falling = nodes_under(scene, nodes);
  std::vector<PlacedNode> objects = staged_objects(scene);
  std::erase_if(objects, [&](const PlacedNode& object) {
    return is_falling[object.node] ||
           scene.materials[scene.nodes[object.node].material].parameters.medium_only;
  });
  const size_t together = nodes.size() > kMostTriedApart ? nodes.size() : 1;
  float fall = kInfinity;
  for (size_t first = 0; first < nodes.size(); first += together) {
    const std::span<const uint32_t> part = nodes.subspan(first, together);
    fall = min(fall,
               least_along(scene, part, {0, 1, 0}) - floor_under(scene, objects, world_bounds(scene, part)));
  }
  if (is_finite(fall)) move_in_world(scene, nodes, translation({0.0f, -fall, 0.0f}));
}

void place_on_surface(Scene& scene, std::span<const uint32_t> nodes, Vec3 point, Vec3 normal) {
  const Vec3 center = world_bounds(scene, nodes).center();
  const float clearance = dot(center, normal) - least_along(scene, nodes, normal);
  move_in_world(scene, nodes, translation(point + clearance * normal - center));
}

}  // namespace glimmer::viewer
