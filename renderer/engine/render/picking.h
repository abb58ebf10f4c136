#pragma once

#include <optional>

#include "glimmer/engine/device_scene/device_scene.h"

namespace glimmer {

/// What the camera would see along a ray: the first surface that shows, or a medium that hides it.
std::optional<Pick> pick_first_seen(const Device& device, const DeviceScene& scene, const Ray& ray);

}  // namespace glimmer
