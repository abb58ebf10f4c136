#include "glimmer/engine/lowest_point.h"

namespace glimmer {
namespace {

float lowest_vertex(const Mesh& mesh, const Transform& to_world) {
  float lowest = kInfinity;
  for (const Vec3 position : mesh.positions) lowest = std::min(lowest, transform_point(to_world, position).y);
  return lowest;
}

}  // namespace

Bounds lowest_point(const Scene& scene, const InstanceTable& instances) {
  if (scene.playback.time) {
    Scene at_rest = scene;
    at_rest.playback = {};
    return lowest_point(at_rest, InstanceTable(at_rest));
  }
  const auto geometry_of = [&](uint32_t instance) { return scene.nodes[instances.node(instance)].geometry; };
  std::vector<uint32_t> uses(scene.geometries.size());
  for (uint32_t instance = 0; instance < instances.size(); ++instance) ++uses[geometry_of(instance)];

  float lowest = kInfinity;
  for (uint32_t instance = 0; instance < instances.size(); ++instance) {
    if (instances.is_hidden(instance)) continue;
    const Geometry& geometry = *scene.geometries[geometry_of(instance)];
    const Bounds box = transform_bounds(instances.to_world(instance), geometry.bounds());
    if (box.empty() || !is_finite(box.size()) || box.lower.y >= lowest) continue;
    const Mesh* mesh = uses[geometry_of(instance)] == 1 ? geometry.mesh() : nullptr;
    lowest =
        min(lowest, max(box.lower.y, mesh ? lowest_vertex(*mesh, instances.to_world(instance)) : -kInfinity));
  }
  return is_finite(lowest) ? Bounds{Vec3(0.0f, lowest, 0.0f), Vec3(0.0f, lowest, 0.0f)} : Bounds{};
}

}  // namespace glimmer
