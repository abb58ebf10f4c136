#include "glimmer/engine/device_scene/standing_bounds.h"

#include "glimmer/scene/subject.h"

namespace glimmer {
namespace {

float lowest_vertex(const Mesh& mesh, const Transform& to_world) {
  float lowest = kInfinity;
  for (const Vec3 position : mesh.positions) lowest = std::min(lowest, transform_point(to_world, position).y);
  return lowest;
}

}  // namespace

Bounds standing_bounds(Scene scene) {
  if (scene.playback.time) scene.playback = {};
  std::vector<uint32_t> uses(scene.geometries.size());
  for (const Node& node : scene.nodes) {
    if (node.geometry != kNone) ++uses[node.geometry];
  }

  float lowest = kInfinity;
  Bounds bounds;
  for (const auto& [node, to_world, box] : staged_objects(scene)) {
    bounds = merge(bounds, box);
    if (box.lower.y >= lowest) continue;
    const uint32_t geometry = scene.nodes[node].geometry;
    const Mesh* mesh = uses[geometry] == 1 ? scene.geometries[geometry]->as<Mesh>() : nullptr;
    lowest = min(lowest, max(box.lower.y, mesh ? lowest_vertex(*mesh, to_world) : -kInfinity));
  }
  bounds.lower.y = lowest;
  return bounds;
}

}  // namespace glimmer
