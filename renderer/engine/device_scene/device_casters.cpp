#include "glimmer/engine/device_scene/device_casters.h"

#include "glimmer/engine/device_scene/placed_lights.h"
#include "glimmer/shading/caustics.h"

namespace glimmer {

/// Casters are weighed by the root of their area, so that a bulb gets its share beside a lake. The aim learns
/// the rest.
void DeviceCasters::rebuild(const Scene& scene, const InstanceTable& instances) {
  auto earlier = std::exchange(areas_, {});
  std::vector<Caster> list;
  std::vector<float> weights;
  for (uint32_t instance = 0; instance < instances.size(); ++instance) {
    if (!may_cast_caustics(scene.materials[instances.material(instance)].parameters) ||
        instances.is_hidden(instance) || !instances.visibility(instance).casts_shadows)
      continue;
    const std::shared_ptr<const Geometry>& geometry =
        scene.geometries[scene.nodes[instances.node(instance)].geometry];
    if (geometry->primitive_count() == 0) continue;
    areas_.insert(earlier.extract(geometry.get()));
    const PrimitiveWeights& areas =
        areas_.try_emplace(geometry.get(), device_, EmissionPattern{geometry}).first->second;
    const float weight =
        std::sqrt(static_cast<float>(areas.total()) * area_growth(instances.to_world(instance).linear));
    if (!(weight > 0.0f && is_finite(weight))) continue;
    list.push_back({instance, areas.distribution()});
    weights.push_back(weight);
  }
  std::vector<float> cdf;
  append_cdf(weights, cdf);
  list_ = Buffer(device_, list);
  cdf_ = Buffer(device_, cdf);
}

}  // namespace glimmer
