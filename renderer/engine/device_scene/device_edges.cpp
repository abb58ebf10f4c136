#include "glimmer/engine/device_scene/device_edges.h"

#include <algorithm>
#include <utility>

#include "glimmer/scene/sharp_edges.h"
#include "glimmer/shading/rounded_edges.h"

namespace glimmer {
namespace {

/// For each geometry, how far its longest fillet runs in its own units. It is rounded up to a power of two,
/// so that dragging the radius seldom needs new lists.
std::vector<float> fillet_reaches(const Scene& scene, const InstanceTable& instances) {
  std::vector<float> reaches(scene.geometries.size());
  for (uint32_t instance = 0; instance < instances.size(); ++instance) {
    const Mat3& m = instances.to_world(instance).linear;
    const float reach = kLongestFillet *
                        scene.materials[instances.material(instance)].parameters.edge_radius /
                        min(min(length(m[0]), length(m[1])), length(m[2]));
    float& longest = reaches[scene.nodes[instances.node(instance)].geometry];
    if (reach > 0.0f && is_finite(reach)) longest = max(longest, std::exp2(std::ceil(std::log2(reach))));
  }
  return reaches;
}

}  // namespace

void DeviceEdges::update(const Scene& scene, const InstanceTable& instances) {
  auto earlier = std::exchange(lists_, {});
  views_ = {};
  if (std::ranges::none_of(scene.materials,
                           [](const Material& material) { return material.parameters.edge_radius > 0.0f; }))
    return;

  const std::vector<float> reaches = fillet_reaches(scene, instances);
  // One geometry may be listed twice, and its lists must suit both.
  std::unordered_map<const Geometry*, float> longest;
  for (uint32_t index = 0; index < reaches.size(); ++index) {
    float& reach = longest[scene.geometries[index].get()];
    reach = max(reach, reaches[index]);
  }
  std::vector<SharpEdges> views(reaches.size());
  for (uint32_t index = 0; index < views.size(); ++index) {
    const std::shared_ptr<const Geometry>& geometry = scene.geometries[index];
    if (reaches[index] == 0.0f || !geometry->as<Mesh>()) continue;
    Lists& lists = lists_[geometry];
    if (auto kept = earlier.extract(geometry)) lists = std::move(kept.mapped());
    if (const float reach = longest[geometry.get()]; lists.reach != reach) {
      const SharpEdgeLists found = find_sharp_edges(*geometry->as<Mesh>(), reach);
      lists = {reach, Buffer(device_, found.starts), Buffer(device_, found.edges)};
    }
    views[index] = {lists.starts.data(), lists.edges.data()};
  }
  views_ = Buffer(device_, views);
}

}  // namespace glimmer
