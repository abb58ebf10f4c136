#include "glimmer/engine/device_scene/device_casters.h"

#include <algorithm>

#include "glimmer/engine/device_scene/placed_lights.h"

namespace glimmer {

/// Casters are weighed by the root of their area, so that a bulb gets its share beside a lake. The aim learns
/// the rest.
void DeviceCasters::rebuild(const Scene& scene, const InstanceTable& instances,
                            const std::function<bool(const MaterialParameters&)>& suits, size_t most) {
  auto earlier = std::exchange(areas_, {});
  std::vector<std::pair<float, Caster>> weighed;
  for (uint32_t instance = 0; instance < instances.size(); ++instance) {
    if (!suits(scene.materials[instances.material(instance)].parameters) || instances.is_hidden(instance) ||
        !instances.visibility(instance).casts_shadows)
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
    weighed.emplace_back(weight, Caster{instance, areas.distribution()});
  }
  if (weighed.size() > most) {
    std::ranges::stable_sort(weighed, std::greater{}, [](const auto& entry) { return entry.first; });
    weighed.resize(most);
  }
  list_.clear();
  std::vector<float> weights;
  for (const auto& [weight, caster] : weighed) {
    list_.push_back(caster);
    weights.push_back(weight);
  }
  std::vector<float> cdf;
  append_cdf(weights, cdf);
  device_list_ = Buffer(device_, list_);
  cdf_ = Buffer(device_, cdf);
}

}  // namespace glimmer
