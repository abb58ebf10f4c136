#include "glimmer/engine/device_scene/solids_around.h"

#include <algorithm>

#include "glimmer/scene/mesh_queries.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

/// Nearly straight up, and then the other corners of a tetrahedron. None runs along an axis, where edges lie.
const std::array<Vec3, 4> kProbeDirections = {
    {{0.013f, 1.0f, 0.021f}, {0.94f, -0.33f, 0.03f}, {-0.45f, -0.34f, 0.82f}, {-0.49f, -0.32f, -0.81f}}};

bool sees_a_back(const Geometry& geometry, const Transform& to_local, Vec3 point, Vec3 direction) {
  const auto crossing = first_crossing(
      geometry, {.origin = transform_point(to_local, point), .direction = to_local.linear * direction});
  return crossing && !crossing->from_front;
}

bool encloses(const Geometry& geometry, const Transform& to_local, Vec3 point) {
  const Vec3 local = transform_point(to_local, point);
  if (merge(geometry.bounds(), local) != geometry.bounds()) return false;
  if (const auto* tree = geometry.as<VoxelTree>()) return tree->view().find(IVec3(floor(local))) != kNone;
  return std::ranges::all_of(
      kProbeDirections, [&](Vec3 direction) { return sees_a_back(geometry, to_local, point, direction); });
}

/// A sheet of the material that covers much of the scene, as a pool's surface does and a skylight does not.
bool may_be_water_surface(const MaterialParameters& material, const Bounds& box, const Bounds& scene) {
  constexpr float kDensestWater = 1.4f;
  return material.ior < kDensestWater &&
         box.size().x * box.size().z > 0.25f * scene.size().x * scene.size().z;
}

}  // namespace

Interior solids_around(const Scene& scene, const InstanceTable& instances, const Bounds& scene_bounds,
                       Vec3 point) {
  std::vector<std::pair<float, uint32_t>> around;
  for (uint32_t instance = 0; instance < instances.size(); ++instance) {
    const MaterialParameters& material = scene.materials[instances.material(instance)].parameters;
    if (!material.is_solid() || !material.nests || instances.is_hidden(instance)) continue;
    const Geometry& geometry = *scene.geometries[scene.nodes[instances.node(instance)].geometry];
    const Bounds box = transform_bounds(instances.to_world(instance), geometry.bounds());
    if (merge(box, Vec3(point.x, max(point.y, box.lower.y), point.z)) != box ||
        !instances.visibility(instance).seen_by_camera)
      continue;
    const Transform to_local = inverse(instances.to_world(instance));
    if (encloses(geometry, to_local, point) || (may_be_water_surface(material, box, scene_bounds) &&
                                                sees_a_back(geometry, to_local, point, kProbeDirections[0])))
      around.emplace_back(-max_component(box.size()), instance);
  }
  std::ranges::sort(around);  // From the outermost inward.
  Interior interior;
  for (const auto& [size, instance] : around)
    interior.enter(
        instances.material(instance),
        scene.geometries[scene.nodes[instances.node(instance)].geometry]->as<VoxelTree>() != nullptr);
  return interior;
}

}  // namespace glimmer
