#include "glimmer/engine/device_scene/device_lights.h"

#include "glimmer/scene/blur_map.h"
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

/// Null if the environment is the same in all directions.
std::shared_ptr<const FloatImage> map_of(const Environment& environment) {
  const auto shared = [](FloatImage image) { return std::make_shared<const FloatImage>(std::move(image)); };
  switch (environment.kind) {
    case EnvironmentKind::None:
    case EnvironmentKind::Color:
      break;
    case EnvironmentKind::Sky:
      return shared(make_sky_image());
    case EnvironmentKind::Daylight:
      return shared(make_daylight_image(environment.daylight));
    case EnvironmentKind::Studio:
      return shared(make_studio_image());
    case EnvironmentKind::DarkStudio:
      return shared(make_dark_studio_image());
    case EnvironmentKind::Image:
      return environment.image;
  }
  return nullptr;
}

}  // namespace

bool DeviceLights::set_environment(const Environment& environment) {
  if (share_a_map(std::exchange(environment_, environment), environment)) return false;
  map_.reset();
  set_background_blur(0.0f);
  if (const std::shared_ptr<const FloatImage> image = map_of(environment)) map_.emplace(device_, *image);
  return map_.has_value();
}

void DeviceLights::set_background_blur(float blur) {
  constexpr float kWidestSigma = 0.3f;
  constexpr uint32_t kMostRows = 512;
  if (std::exchange(blur_, blur) == blur) return;
  blurred_.reset();
  if (!map_ || !(blur > 0.0f)) {
    unblurred_ = {};
    return;
  }
  if (unblurred_.pixels.empty()) unblurred_ = shrink_map(*map_of(environment_), kMostRows);
  blurred_.emplace(device_, blur_map(unblurred_, max(kWidestSigma * square(saturate(blur)), 1e-3f)));
}

EnvironmentLight DeviceLights::blurred_background() const {
  return blurred_ ? blurred_->light(max(environment_.intensity, 0.0f), map_rotation()) : EnvironmentLight{};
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
  if (std::exchange(punctual_, place_punctual_lights(scene, instances)).profiles != punctual_.profiles)
    upload_profiles();
  for (const PointLight& light : punctual_.points) local_power_ += power_of(light);
  if (!punctual_.points.empty() || !punctual_.directionals.empty()) local_peak_ = kInfinity;
  local_ = LocalLightTables(device_, placed, punctual_.points, scene.paths.light_picking);
  upload_directionals();
}

Lights DeviceLights::view(std::span<const GeometryView> geometries) const {
  Lights lights{distant_lights(), local_.view(geometries)};
  lights.local.profiles = profile_views_.data();
  return lights;
}

CausticSplit DeviceLights::caustic_split(const Bounds& bounds) const {
  const DistantLights distant = distant_lights();
  const float sky = max_component(distant.environment.scale);
  const float sun = max_component(distant.sun.irradiance);
  const float area = 2.0f * bounds.half_area();
  const float irradiance = kPi * sky * (map_ ? map_->mean_radiance() : 1.0f) + sun + directional_irradiance_ +
                           (area > 0.0f ? local_power_ / area : 0.0f);
  const float limit = irradiance / CausticSplit::kSmallSolidAngle;
  const float peak =
      max(local_peak_, max(sun / distant.sun.solid_angle(), map_ ? sky * map_->peak_radiance() : 0.0f));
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

void DeviceLights::upload_profiles() {
  profiles_.clear();
  std::vector<TextureView> views;
  for (const std::shared_ptr<const AnyImage>& profile : punctual_.profiles) {
    profiles_.push_back(std::make_unique<DeviceTexture>(device_, profile, Sampling{.wrap_v = Wrap::Clamp}));
    views.push_back(profiles_.back()->view());
  }
  profile_views_ = Buffer(device_, views);
}

/// Daylight's map has its sun in the middle.
float DeviceLights::map_rotation() const {
  return environment_.rotation -
         (environment_.kind == EnvironmentKind::Daylight ? environment_.daylight.azimuth : 0.0f);
}

DistantLights DeviceLights::distant_lights() const {
  DistantLights lights{.directionals = directionals_.span(), .among_directionals = {directional_cdf_.span()}};
  const float intensity = environment_.intensity;
  if (environment_.kind == EnvironmentKind::Color) lights.environment.scale = intensity * environment_.color;
  if (!map_ || !(intensity > 0.0f)) {
    lights.weigh(0.0f, directional_irradiance_);
    return lights;
  }
  if (environment_.kind == EnvironmentKind::Daylight) {
    const Daylight& day = environment_.daylight;
    lights.sun = {sun_direction(environment_), intensity * sun_irradiance(day),
                  cap_height_of(clamp(day.sun_size, Daylight::kLeastSunSize, Daylight::kGreatestSunSize))};
  }
  lights.environment = map_->light(intensity, map_rotation());
  // A surface that faces the bright side of a map gets about twice the mean.
  lights.weigh(map_->is_even() ? 0.0f : 2.0f * kPi * intensity * map_->mean_radiance(),
               directional_irradiance_);
  return lights;
}

}  // namespace glimmer
