#include "glimmer/engine/device_lights.h"

#include "glimmer/shading/lights/sky.h"

namespace glimmer {

bool DeviceLights::set_environment(const Environment& environment) {
  const Environment previous = std::exchange(environment_, environment);
  const bool shows_image = environment.kind == EnvironmentKind::Image;
  if (previous.kind == environment.kind && (!shows_image || previous.image == environment.image))
    return false;

  map_.reset();
  if (environment.kind == EnvironmentKind::Sky) map_.emplace(device_, make_sky_image());
  if (shows_image && environment.image) map_.emplace(device_, *environment.image);
  return map_.has_value();
}

void DeviceLights::set_emitters(const std::vector<Emitter>& emitters, std::span<const float> powers) {
  std::vector<float> cdf;
  append_cdf(powers, cdf);
  emitters_ = Buffer(device_, emitters);
  power_cdf_ = Buffer(device_, cdf);
}

Lights DeviceLights::view() const {
  Lights lights{.area = {emitters_.span(), {power_cdf_.span()}}};
  if (map_ && environment_.intensity > 0.0f) {
    lights.environment = map_->light(environment_.intensity, environment_.rotation);
  } else if (environment_.kind == EnvironmentKind::Color) {
    lights.environment.scale = environment_.intensity * environment_.color;
  }
  return lights;
}

}  // namespace glimmer
