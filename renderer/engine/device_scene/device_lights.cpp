#include "glimmer/engine/device_scene/device_lights.h"

#include "glimmer/shading/lights/daylight.h"
#include "glimmer/shading/lights/sky.h"
#include "glimmer/shading/lights/studio.h"

namespace glimmer {
namespace {

bool share_a_map(const Environment& a, const Environment& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == EnvironmentKind::Image) return a.image == b.image;
  return a.kind != EnvironmentKind::Daylight ||
         (a.daylight.elevation == b.daylight.elevation && a.daylight.turbidity == b.daylight.turbidity);
}

}  // namespace

bool DeviceLights::set_environment(const Environment& environment) {
  if (share_a_map(std::exchange(environment_, environment), environment)) return false;
  map_.reset();
  switch (environment.kind) {
    case EnvironmentKind::None:
    case EnvironmentKind::Color:
      break;
    case EnvironmentKind::Sky:
      map_.emplace(device_, make_sky_image());
      break;
    case EnvironmentKind::Daylight:
      map_.emplace(device_, make_daylight_image(environment.daylight));
      break;
    case EnvironmentKind::Studio:
      map_.emplace(device_, make_studio_image());
      break;
    case EnvironmentKind::DarkStudio:
      map_.emplace(device_, make_dark_studio_image());
      break;
    case EnvironmentKind::Image:
      if (environment.image) map_.emplace(device_, *environment.image);
  }
  return map_.has_value();
}

bool DeviceLights::punctual_lights_changed(const Scene& scene, const InstanceTable& instances) const {
  return place_punctual_lights(scene, instances) != punctual_;
}

void DeviceLights::rebuild(const Scene& scene, const InstanceTable& instances,
                           std::span<const EmittingInstance> emitters) {
  WeightCache earlier = std::exchange(weights_, {});
  std::vector<PlacedEmitter> placed;
  local_power_ = local_peak_ = 0.0f;
  for (const auto& [instance, whereabouts] : emitters) {
    const Node& node = scene.nodes[instances.node(instance)];
    const MaterialParameters& material = scene.materials[node.material].parameters;
    placed.push_back({instance, instances.to_world(instance), average(material.emission()),
                      material.emits_both_sides, &weights_for(emission_pattern(scene, node), earlier),
                      whereabouts});
    local_power_ += max(placed.back().power(), 0.0f);
    local_peak_ = max(local_peak_, max_component(material.emission()));
  }
  punctual_ = place_punctual_lights(scene, instances);
  for (const PointLight& light : punctual_.points) local_power_ += power_of(light);
  if (!punctual_.points.empty() || !punctual_.directionals.empty()) local_peak_ = kInfinity;
  local_ = LocalLightTables(device_, placed, punctual_.points, scene.paths.light_picking);
  upload_directionals();
}

Lights DeviceLights::view(std::span<const GeometryView> geometries) const {
  return {distant_lights(), local_.view(geometries)};
}

CausticSplit DeviceLights::caustic_split(const Bounds& bounds) const {
  const DistantLights distant = distant_lights();
  const float sky = max_component(distant.environment.scale);
  const float sun = max_component(distant.sun.irradiance);
  const float area = 2.0f * bounds.half_area();
  const float irradiance = kPi * sky * (map_ ? map_->mean_radiance() : 1.0f) + sun + directional_irradiance_ +
                           (area > 0.0f ? local_power_ / area : 0.0f);
  const float limit = irradiance / CausticSplit::kSmallSolidAngle;
  const float peak = max(local_peak_, max(sun / Sun::kSolidAngle, map_ ? sky * map_->peak_radiance() : 0.0f));
  return limit > 0.0f && peak > limit ? CausticSplit{limit} : CausticSplit{};
}

/// Instances share their weights, and those that are still in use are kept from the last rebuild.
const PrimitiveWeights& DeviceLights::weights_for(const EmissionPattern& pattern, WeightCache& earlier) {
  const auto find_in = [&](WeightCache& cache) {
    const auto [first, last] = cache.equal_range(pattern.geometry.get());
    const auto found =
        std::find_if(first, last, [&](const auto& entry) { return entry.second.pattern() == pattern; });
    return found == last ? cache.end() : found;
  };
  if (const auto shared = find_in(weights_); shared != weights_.end()) return shared->second;
  if (const auto kept = find_in(earlier); kept != earlier.end())
    return weights_.insert(earlier.extract(kept))->second;
  return weights_.emplace(pattern.geometry.get(), PrimitiveWeights(device_, pattern))->second;
}

void DeviceLights::upload_directionals() {
  std::vector<float> irradiances;
  irradiances.reserve(punctual_.directionals.size());
  for (const DirectionalLight& light : punctual_.directionals)
    irradiances.push_back(average(light.irradiance));
  std::vector<float> cdf;
  directional_irradiance_ = static_cast<float>(append_cdf(irradiances, cdf));
  directionals_ = Buffer(device_, punctual_.directionals);
  directional_cdf_ = Buffer(device_, cdf);
}

DistantLights DeviceLights::distant_lights() const {
  DistantLights lights{.directionals = directionals_.span(), .among_directionals = {directional_cdf_.span()}};
  const float intensity = environment_.intensity;
  if (environment_.kind == EnvironmentKind::Color) lights.environment.scale = intensity * environment_.color;
  if (!map_ || !(intensity > 0.0f)) {
    lights.weigh(0.0f, directional_irradiance_);
    return lights;
  }
  float rotation = environment_.rotation;
  if (environment_.kind == EnvironmentKind::Daylight) {
    lights.sun = {sun_direction(environment_), intensity * sun_irradiance(environment_.daylight)};
    rotation -= environment_.daylight.azimuth;
  }
  lights.environment = map_->light(intensity, rotation);
  // A surface that faces the bright side of a map gets about twice the mean.
  lights.weigh(map_->is_even() ? 0.0f : 2.0f * kPi * intensity * map_->mean_radiance(),
               directional_irradiance_);
  return lights;
}

}  // namespace glimmer
